package protocol

import (
	"math/bits"
	"slices"
	"strings"

	"github.com/marchlands/marchlands/internal/grid"
	"github.com/marchlands/marchlands/internal/param"
	"github.com/marchlands/marchlands/internal/world"
)

// fields is a set of an order's fields, in the order of fieldNames.
type fields uint16

const (
	fieldOrder fields = 1 << iota
	fieldArmy
	fieldInto
	fieldAt
	fieldTo
	fieldType
	fieldMen
	fieldUse
	fieldSeat
	fieldStance
	fieldPercent
	fieldTechMoney
	fieldTechMetal
	fieldMagicMoney
	fieldMagicJewels
)

var fieldNames = []string{
	"order", "army", "into", "at", "to", "type", "men", "use", "seat", "stance", "percent",
	"tech_money", "tech_metal", "magic_money", "magic_jewels",
}

// A form is one kind of order, and the fields that it must have.
type form struct {
	name  string
	kind  world.EventKind
	order world.Order
	needs fields
}

var forms = []form{
	{"occupy", world.OrderArmy, world.Occupy, fieldArmy | fieldTo},
	{"march", world.OrderArmy, world.March, fieldArmy | fieldTo},
	{"patrol", world.OrderArmy, world.Patrol, fieldArmy | fieldTo},
	{"support", world.OrderArmy, world.Support, fieldArmy | fieldTo},
	{"hold", world.OrderArmy, world.Hold, fieldArmy},
	{"designate", world.OrderDesignate, 0, fieldAt | fieldUse},
	{"draft", world.OrderDraft, 0, fieldAt | fieldType | fieldMen},
	{"merge", world.OrderMerge, 0, fieldArmy | fieldInto},
	{"split", world.OrderSplit, 0, fieldArmy | fieldMen},
	{"disband", world.OrderDisband, 0, fieldArmy},
	{"tax", world.OrderTax, 0, fieldPercent},
	{"research", world.OrderResearch, 0, 0},
	{"stance", world.OrderStance, 0, fieldSeat | fieldStance},
	{"initiate_mage", world.OrderMage, 0, 0},
	{"summon", world.OrderSummon, 0, fieldType},
}

var formNames = func() (names []string) {
	for _, f := range forms {
		names = append(names, f.name)
	}
	return names
}()

func formOf(e *world.Event) *form {
	return &forms[slices.IndexFunc(forms, func(f form) bool { return f.kind == e.Kind && f.order == e.Order })]
}

// order writes an order as it was given, so that an illegal one stays illegal.
func (w *writer) order(g *grid.Grid, e *world.Event) {
	f := formOf(e)
	w.item()
	w.name(`{"order":`, f.name)
	for needs := f.needs; needs != 0; needs &= needs - 1 {
		switch needs & -needs {
		case fieldArmy:
			w.int(`,"army":`, int(e.Army))
		case fieldInto:
			w.int(`,"into":`, int(e.OtherArmy))
		case fieldAt:
			w.sector(`,"at":`, g, e.At)
		case fieldTo:
			w.sector(`,"to":`, g, e.To)
		case fieldType:
			w.name(`,"type":`, nameOf(typeNames, int(e.Type)))
		case fieldMen:
			w.int(`,"men":`, exact(e.Men))
		case fieldUse:
			w.name(`,"use":`, nameOf(world.UseNames[:], int(e.Use)))
		case fieldSeat:
			w.int(`,"seat":`, exact(e.Other))
		case fieldStance:
			w.name(`,"stance":`, nameOf(world.StanceNames, int(e.Stance)))
		case fieldPercent:
			w.int(`,"percent":`, exact(e.Amount))
		}
	}
	if e.Kind == world.OrderResearch {
		w.int(`,"tech_money":`, exact(e.Budget.TechMoney))
		w.int(`,"tech_metal":`, exact(e.Budget.TechMetal))
		w.int(`,"magic_money":`, exact(e.Budget.MagicMoney))
		w.int(`,"magic_jewels":`, exact(e.Budget.MagicJewels))
	}
	w.raw("}")
}

func exact(n int) int { return min(max(n, -maxExact), maxExact) }

func nameOf(names []string, i int) string {
	if i < 0 || i >= len(names) {
		return "unknown"
	}
	return names[i]
}

// order reads an order, whether legal or not.
func (r *reader) order(g *grid.Grid, e *world.Event) {
	var name []byte
	var given fields
	if r.peek() != '{' {
		r.fail("it must be an object")
	}
	for more := r.object(); more; more = r.more('}') {
		field := fieldNamed(r.key())
		if given |= field; field == fieldOrder {
			name = r.text()
		} else {
			r.orderField(field, g, e)
		}
	}
	i := slices.IndexFunc(formNames, func(known string) bool { return known == string(name) })
	switch {
	case r.err != nil:
	case given&fieldOrder == 0:
		r.fail(`"order" is missing`)
	case i < 0:
		r.fail("there is no order %.40q%s; it must be one of %s", name, param.Suggest(string(name[:min(len(name), 40)]), formNames), strings.Join(formNames, ", "))
	case forms[i].needs&^given != 0:
		r.fail("%s needs %q", name, fieldNames[bits.TrailingZeros16(uint16(forms[i].needs&^given))])
	default:
		e.Kind, e.Order = forms[i].kind, forms[i].order
	}
}

func fieldNamed(key []byte) fields {
	for i, name := range fieldNames {
		if name == string(key) {
			return 1 << i
		}
	}
	return 0
}

func (r *reader) orderField(field fields, g *grid.Grid, e *world.Event) {
	switch field {
	case fieldArmy:
		e.Army = r.armyID()
	case fieldInto:
		e.OtherArmy = r.armyID()
	case fieldAt:
		e.At = r.sector(g)
	case fieldTo:
		e.To = r.sector(g)
	case fieldType:
		e.Type = world.TypeID(r.choice(typeNames))
	case fieldMen:
		e.Men = r.int()
	case fieldUse:
		e.Use = world.Use(r.choice(world.UseNames[:]))
	case fieldSeat:
		e.Other = r.int()
	case fieldStance:
		e.Stance = world.Stance(r.choice(world.StanceNames))
	case fieldPercent:
		e.Amount = r.int()
	case fieldTechMoney:
		e.Budget.TechMoney = r.int()
	case fieldTechMetal:
		e.Budget.TechMetal = r.int()
	case fieldMagicMoney:
		e.Budget.MagicMoney = r.int()
	case fieldMagicJewels:
		e.Budget.MagicJewels = r.int()
	default:
		r.skip()
	}
}
