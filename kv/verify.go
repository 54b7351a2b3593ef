package kv

import (
	"slices"

	bolt "go.etcd.io/bbolt"
)

// probeBytes is less than a leaf page holds, so that probing for a key that often takes every branch.
const probeBytes = 512

// verify reads every page of a file that nobody is writing, and gives the first damage that it meets.
func verify(tx *bolt.Tx) error {
	if err := verifyEntries(tx); err != nil {
		return err
	}
	return verifyPages(tx)
}

func verifyEntries(tx *bolt.Tx) error {
	for _, name := range slices.Concat(factBuckets, derivedBuckets) {
		if err := walk(tableOf(tx, name), nil, func([]string, []byte, []byte) error { return nil }); err != nil {
			return err
		}
	}
	return nil
}

// verifyPages is bbolt's own check, of the order of keys and the list of free
// pages. It runs where a memory fault cannot be caught, so it follows verifyEntries.
func verifyPages(tx *bolt.Tx) (first error) {
	if err := verifyLengths(tx); err != nil {
		return err
	}
	for err := range tx.Check(bolt.WithKVStringer(unquoted{})) {
		if first == nil {
			first = damagedf("its pages do not add up (%.60v)", err)
		}
	}
	return first
}

// verifyLengths finds a page that claims to run past the file's end. bbolt's check would list all that it claims, up to billions.
func verifyLengths(tx *bolt.Tx) error {
	pages := int(tx.Size()) / tx.DB().Info().PageSize
	for id := 2; id < pages; id++ { // after the two meta pages
		page, err := tx.Page(id)
		if err != nil {
			return err
		}
		if page.Type == "free" {
			continue
		}
		if id += page.OverflowCount; id >= pages {
			return damagedf("page %d runs past the end of the file", page.ID)
		}
	}
	return nil
}

// unquoted keeps bbolt's check from reading a key in order to quote it. A damaged
// one may reach past the file's end, and a whole one may be a caller's word.
type unquoted struct{}

func (unquoted) KeyToString([]byte) string   { return "" }
func (unquoted) ValueToString([]byte) string { return "" }

// walk visits the entries of a table and of those nested in it, with their checksums, once it has verified them.
func walk(t table, path []string, visit func(path []string, key, stored []byte) error) error {
	if t.Bucket == nil {
		return damagedf("it has no table of %s", t.name)
	}
	unprobed := probeBytes
	return t.ForEach(func(key, stored []byte) error {
		if stored == nil {
			return walk(t.within(string(key)), append(path, string(key)), visit)
		}
		if _, err := t.verified(key, stored); err != nil {
			return err
		}
		if unprobed += len(key) + len(stored); unprobed >= probeBytes {
			if unprobed = 0; t.Get(key) == nil {
				return damagedf("an entry of %s is out of order", t.name)
			}
		}
		return visit(path, key, stored)
	})
}
