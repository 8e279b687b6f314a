package store

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
)

// resume takes over whatever games the folder holds intact.
func (w *Writer) resume() error {
	stored, err := Open(w.Dir)
	if errors.Is(err, fs.ErrNotExist) {
		return w.writeManifest()
	} else if err != nil {
		return refuseManifest(err)
	}
	if err := checkContinues(stored, w.Manifest); err != nil {
		return err
	}
	m := &w.Manifest
	m.Run, m.Earlier, m.Checksums = stored.Manifest.Run, stored.Manifest.Earlier, stored.Manifest.Checksums
	was, now := stored.Manifest.Experiment, m.Experiment
	if err := stored.checkKeepsPlan(now); err != nil {
		return err
	}
	if was.length() < now.length() && was.ValidationMaps > 0 {
		if err := stored.dropValidation(); err != nil {
			return err
		}
	}
	claimed, err := stored.lastPosition()
	if err != nil {
		return err
	}
	if err := w.resumeTables(stored); err != nil {
		return err
	}
	m.Complete = stored.Manifest.Complete && len(w.DamagedFiles) == 0 && was.length() == now.length() && was.ValidationMaps == now.ValidationMaps
	err = w.keepIntactParts(partsDir, m.Games, func(p part) (bool, error) {
		return w.intact(p.name(), w.census.extend(readPart[Record](p), p.end))
	})
	if err != nil {
		return err
	}
	w.Damaged = claimed - w.Len()
	if err := stored.checkKeepsMaps(w.census.maps, now); err != nil {
		return err
	}
	if err := w.resumeTurns(stored); err != nil {
		return err
	}
	return w.writeManifest()
}

func refuseManifest(err error) error {
	return refuse("%v\nthe folder is left as it is; to start afresh, choose another with --out", err)
}

// resumeTables takes over the tables' games, or none if any of them is damaged.
func (w *Writer) resumeTables(stored *Run) error {
	games := stored.Manifest.Games
	if games == 0 {
		return nil
	}
	for _, name := range []string{gamesFile, seatsFile, timingsFile} {
		if intact, err := w.intact(name, stored.check(name)); err != nil || !intact && name != timingsFile {
			return err
		}
	}
	// The tables are as they were written, so only their count can be wrong.
	intact, err := w.intact(ManifestFile, w.census.extend(stored.tableGames, games))
	if intact {
		w.Manifest.Games = games
	}
	return err
}

// intact judges a file by the error from reading it. One that the system would
// not read may well be whole, so it stops the run and is not played again.
func (w *Writer) intact(name string, err error) (bool, error) {
	if _, unreadable := errors.AsType[*fs.PathError](err); unreadable {
		return false, err
	} else if err != nil {
		w.DamagedFiles = append(w.DamagedFiles, name)
	}
	return err == nil, nil
}

// keepIntactParts removes the first damaged part and all that follow it, so
// that their games are played again.
func (w *Writer) keepIntactParts(dir string, first int64, intact func(part) (bool, error)) error {
	parts, err := w.partsIn(dir, first)
	if err != nil {
		return err
	}
	var keep []string
	for _, p := range parts {
		if ok, err := intact(p); err != nil {
			return err
		} else if !ok {
			break
		}
		keep = append(keep, filepath.Base(p.path))
	}
	dir = filepath.Join(w.Dir, dir)
	entries, _ := os.ReadDir(dir) // parts has just read it, if it exists
	for _, entry := range entries {
		if _, kept := slices.BinarySearch(keep, entry.Name()); !kept {
			if err := os.Remove(filepath.Join(dir, entry.Name())); err != nil {
				return err
			}
		}
	}
	return nil
}
