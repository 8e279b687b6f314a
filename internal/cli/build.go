package cli

import (
	"crypto/sha256"
	"fmt"
	"io"
	"os"
	"runtime/debug"

	"github.com/marchlands/marchlands/internal/store"
)

func version() string {
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" {
		return info.Main.Version
	}
	return "(devel)"
}

// ThisBuild identifies the running executable. Only its hash can be trusted to
// change with the code: a version says nothing of edits not yet committed.
func ThisBuild() (store.Build, error) {
	build := store.Build{Version: version()}
	if info, ok := debug.ReadBuildInfo(); ok {
		for _, setting := range info.Settings {
			if setting.Key == "vcs.revision" {
				build.Commit = setting.Value
			}
		}
	}
	path, err := os.Executable()
	if err != nil {
		return build, err
	}
	build.Hash, err = HashExecutable(path)
	return build, err
}

// HashExecutable returns the hash by which a manifest knows an executable.
func HashExecutable(path string) (string, error) {
	f, err := os.Open(path)
	if err != nil {
		return "", err
	}
	defer f.Close()
	hash := sha256.New()
	_, err = io.Copy(hash, f)
	return fmt.Sprintf("%x", hash.Sum(nil)), err
}
