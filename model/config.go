package model

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"slotd/index"
	"slotd/rank"
)

// A Config is all that a model needs besides the calls.
type Config struct {
	Sets     Sets
	Params   rank.Params
	Progress index.Progress // may be nil
}

// Sets are loaded vector sets, at least one, with different names. The first is the default.
type Sets []*index.Set

// An Opener is Open or Load of an index.Library.
type Opener func(ctx context.Context, ref string, progress index.Progress) (*index.Set, error)

// OpenSets opens the sets that refs name, or the builtin one if there are none.
func OpenSets(ctx context.Context, open Opener, refs []string, progress index.Progress) (Sets, error) {
	if len(refs) == 0 {
		refs = []string{index.Builtin}
	}
	var sets Sets
	for _, ref := range refs {
		set, err := open(ctx, ref, progress)
		if err != nil {
			return nil, errors.Join(err, sets.Close())
		}
		taken := slices.Contains(sets.Names(), set.Name())
		if sets = append(sets, set); taken {
			err = fmt.Errorf("two vector sets are called %q; give one another name with `slotd vectors import --name`", set.Name())
			return nil, errors.Join(err, sets.Close())
		}
	}
	return sets, nil
}

// Names gives the sets' names, in order.
func (s Sets) Names() []string {
	names := make([]string, len(s))
	for i, set := range s {
		names[i] = set.Name()
	}
	return names
}

// Close closes every set.
func (s Sets) Close() (err error) {
	for _, set := range s {
		err = errors.Join(err, set.Close())
	}
	return err
}
