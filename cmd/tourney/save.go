package main

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"syscall"

	"github.com/marchlands/marchlands/internal/store"
)

// checkOut holds --out to a file's own extension, so that a slip cannot put a
// picture in the place of a table or an experiment.
func checkOut(path, extension string) error {
	if info, err := os.Stat(path); err == nil && info.IsDir() {
		return fmt.Errorf("--out: %s is a folder; name a %s file", path, extension)
	} else if errors.Is(err, syscall.ENOTDIR) {
		return fmt.Errorf("--out: %s lies under a file", path)
	}
	if !strings.EqualFold(filepath.Ext(path), extension) {
		return fmt.Errorf("--out: %q is not allowed: the file's name must end in %s", path, extension)
	}
	return nil
}

// save writes a file whole or not at all, and says where.
func save(out io.Writer, path string, write func(io.Writer) error) error {
	folder := store.Run{Dir: filepath.Dir(path)}
	if err := folder.WriteFile(filepath.Base(path), write); err != nil {
		return err
	}
	_, err := fmt.Fprintf(out, "Wrote %s\n", path)
	return err
}
