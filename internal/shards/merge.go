package shards

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"iter"

	"github.com/marchlands/marchlands/internal/runner"
	"github.com/marchlands/marchlands/internal/schedule"
	"github.com/marchlands/marchlands/internal/store"
)

// Before returns an executor that takes the games of the main stage from the
// shards, and leaves any others to play. A merge is then a run like any other.
func (s Set) Before(play runner.Executor) runner.Executor {
	return func(ctx context.Context, batch schedule.Batch, deliver func(*store.Record) error) error {
		if first := batch.Game(0); first.Stage == store.StageMain {
			return s.deliver(ctx, first.Number, first.Number+batch.Len, deliver)
		}
		return play(ctx, batch, deliver)
	}
}

func (s Set) deliver(ctx context.Context, first, end int64, deliver func(*store.Record) error) error {
	readers := make([]func() (*store.Record, error, bool), len(s))
	for i, run := range s {
		next, stop := iter.Pull2(run.Whole())
		defer stop()
		readers[i] = next
	}
	for game := range end {
		shard := schedule.ShardOf(game, len(s))
		record, err, _ := readers[shard]()
		if err != nil || record == nil || record.Game.Game != game {
			return fmt.Errorf("shard %s is damaged: %w", s[shard].Manifest.Shard,
				cmp.Or(err, fmt.Errorf("%s lacks game %d; the command that played it mends it", s[shard].Dir, game)))
		}
		if game >= first {
			err = deliver(record)
		}
		if err = errors.Join(err, context.Cause(ctx)); err != nil {
			return err
		}
	}
	return nil
}
