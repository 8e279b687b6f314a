package store

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"syscall"
	"time"

	"github.com/gofrs/flock"
)

const (
	lockFile = ".lock"
	// A kill loses at most the games of one part, and memory holds at most one.
	partInterval = 3 * time.Second
	partGames    = 4096
)

// Writer adds games to a run. It holds the folder's lock until Close.
type Writer struct {
	*Run
	// Damaged counts the stored games that did not read back, and are played again.
	Damaged int64
	lock    *flock.Flock
	census  census
	pending []Record
	turns   turnWriter
	stage   string
	due     time.Time
}

// Create is [Claim.Open] for a whole run.
func Create(dir string, e Experiment, b Build) (*Writer, error) {
	return Claim{Dir: dir, Experiment: e, Build: b}.Open()
}

// Open starts a run in the claim's folder, or resumes the one there. A folder
// that it will not use gives a Refusal.
func (c Claim) Open() (*Writer, error) {
	dir, m := c.place()
	if err := os.MkdirAll(dir, 0o777); errors.Is(err, syscall.ENOTDIR) {
		return nil, refuse("%s cannot hold a run: it is a file, or lies under one", dir)
	} else if err != nil {
		return nil, err
	}
	if err := checkVacant(dir); err != nil {
		return nil, err
	}
	lock, err := lockFolder(dir)
	if err != nil {
		return nil, err
	}
	w := &Writer{Run: &Run{Dir: dir, Manifest: m}, lock: lock}
	if err := w.resume(); err != nil {
		return nil, errors.Join(err, w.lock.Unlock())
	}
	w.due = time.Now().Add(partInterval)
	return w, nil
}

func lockFolder(dir string) (*flock.Flock, error) {
	lock := flock.New(filepath.Join(dir, lockFile))
	locked, err := lock.TryLock()
	if err == nil && !locked {
		err = refuse("%s is in use by another run: wait for it, or choose another folder with --out", dir)
	}
	return lock, err
}

// resume takes over whatever games the folder holds intact.
func (w *Writer) resume() error {
	stored, err := Open(w.Dir)
	if errors.Is(err, fs.ErrNotExist) {
		return w.writeManifest()
	} else if err != nil {
		return &Refusal{err.Error()}
	}
	if err := checkContinues(stored, w.Manifest); err != nil {
		return err
	}
	m := &w.Manifest
	m.Run, m.Earlier = stored.Manifest.Run, stored.Manifest.Earlier
	was, now := stored.Manifest.Experiment, m.Experiment
	if now.Budget < was.Budget {
		return refuse("%s has a budget of %d games, so %d would drop games; choose another folder with --out", w.Dir, was.Budget, now.Budget)
	}
	if was.length() == now.length() && was.ValidationMaps > now.ValidationMaps {
		return refuse("%s has %d validation maps, so %d would drop games; choose another folder with --out", w.Dir, was.ValidationMaps, now.ValidationMaps)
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
	// Damaged tables are played again from the start.
	if w.census.extend(stored.tableGames, stored.Manifest.Games) {
		m.Games = stored.Manifest.Games
	}
	m.Complete = stored.Manifest.Complete && m.Games > 0 && was.length() == now.length() && was.ValidationMaps == now.ValidationMaps
	err = w.keepIntactParts(partsDir, m.Games, func(p part) bool { return w.census.extend(readPart[Record](p), p.end) })
	if err != nil {
		return err
	}
	if w.Damaged = claimed - w.Len(); w.census.maps > int64(now.Maps) {
		return refuse("%s has games on %d maps, so %d would drop games; choose another folder with --out", w.Dir, w.census.maps, now.Maps)
	}
	if err := w.resumeTurns(stored); err != nil {
		return err
	}
	return w.writeManifest()
}

// keepIntactParts removes the first damaged part and all that follow it, so
// that their games are played again.
func (w *Writer) keepIntactParts(dir string, first int64, intact func(part) bool) error {
	parts, err := w.partsIn(dir, first)
	if err != nil {
		return err
	}
	var keep []string
	for _, p := range parts {
		if !intact(p) {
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

// Len counts the run's games, those not yet committed included.
func (w *Writer) Len() int64 { return w.census.games }

// Failed counts the games that ended in errors, and returns the first of them.
func (w *Writer) Failed() (int64, Game) { return w.census.failed, w.census.firstFailed }

// Append adds the game at position Next, filling in its run columns, and commits
// a part when one is due. The record must not change afterwards.
func (w *Writer) Append(record *Record) error {
	// No part holds two stages, so that a validation can be dropped by itself.
	if record.Game.Stage != w.stage {
		if err := w.Commit(); err != nil {
			return err
		}
		w.stage = record.Game.Stage
	}
	if w.Next() == w.Len() {
		w.appendGame(record)
	}
	if w.Manifest.Experiment.TurnTable {
		w.appendTurns(record.Turns)
	}
	if len(w.pending) < partGames && len(w.turns.pending) < partTurnRows && time.Now().Before(w.due) {
		return nil
	}
	return w.Commit()
}

func (w *Writer) appendGame(record *Record) {
	record.Game.Run = w.Manifest.Run
	for i := range record.Seats {
		record.Seats[i].Run = w.Manifest.Run
	}
	w.pending = append(w.pending, Record{Game: record.Game, Seats: record.Seats, Timing: record.Timing})
	w.census.count(record)
}

// Commit saves the games appended so far as a part.
func (w *Writer) Commit() error {
	if len(w.pending) > 0 {
		if err := writePart(w.Run, partsDir, w.Len()-int64(len(w.pending)), w.Len(), w.pending); err != nil {
			return err
		}
	}
	w.pending = w.pending[:0]
	err := w.commitTurns()
	w.due = time.Now().Add(partInterval)
	return err
}

// Finish builds the tables from every game and marks the run complete.
func (w *Writer) Finish() error {
	if err := w.Commit(); err != nil {
		return err
	}
	if !w.Manifest.Complete || w.Manifest.Games != w.Len() {
		if err := w.writeTables(); err != nil {
			return err
		}
		if err := w.finishTurns(); err != nil {
			return err
		}
		w.Manifest.Games, w.Manifest.Complete = w.Len(), true
		if err := w.writeManifest(); err != nil {
			return err
		}
	}
	return errors.Join(os.RemoveAll(filepath.Join(w.Dir, partsDir)), os.RemoveAll(filepath.Join(w.Dir, turnPartsDir)))
}

// Close commits what is pending and frees the folder.
func (w *Writer) Close() error {
	return errors.Join(w.Commit(), w.lock.Unlock())
}
