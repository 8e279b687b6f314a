package report

import (
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"hash"

	"github.com/marchlands/marchlands/internal/store"
)

// A digest hashes the rows of games and seats. Its columns are spelled out so
// that adding one to the tables does not change the digests of stored runs. It
// leaves out the run's name and the wording of errors, which vary with the build.
type digest struct {
	hash hash.Hash
	rows *json.Encoder
}

func newDigest() digest {
	h := sha256.New()
	return digest{h, json.NewEncoder(h)}
}

func (d digest) add(record *store.Record) error {
	g := &record.Game
	row := []any{
		g.Game, g.Point, g.Stage, g.Map, g.MapSeed, g.Generator, g.Turns, g.EndReason, g.Winner,
		record.Failed(), g.Digest, hex.EncodeToString(g.TurnDigests),
	}
	for _, s := range record.Seats {
		row = append(row,
			s.Seat, s.Agent, s.IsSubject, s.Rank, s.Result, s.Score,
			s.Towns, s.Sectors, s.People, s.Armies, s.Men, s.MeanArmies, s.IllegalOrders,
			s.Battles, s.Supports, s.Retreats, s.Summons, s.Patrols, s.Rallies,
			s.SupplyCuts, s.Ruins, s.Disbands, s.Conversions)
	}
	return d.rows.Encode(row)
}

func (d digest) String() string { return hex.EncodeToString(d.hash.Sum(nil)[:16]) }
