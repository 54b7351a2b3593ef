package kv

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	bolt "go.etcd.io/bbolt"
)

// A Report is the outcome of a check.
type Report struct {
	Utterances int64    `json:"utterances"` // as recounted
	Calls      int64    `json:"calls"`
	Problems   []string `json:"problems"` // none if the state is sound
}

// Check verifies the file and recounts everything. Commits wait only while the pages are verified.
func (s *Store) Check(ctx context.Context) (Report, error) {
	report := Report{Problems: []string{}}
	s.writing.Lock()
	err := s.view(verify) // which reads the writer's list of free pages
	if s.writing.Unlock(); err == nil {
		err = s.view(func(tx *bolt.Tx) error { return report.audit(ctx, tx) })
	}
	return report, report.takeDamage(err)
}

// CheckFile checks a state file that no daemon has open, and cannot change it.
func CheckFile(ctx context.Context, path string) (Report, error) {
	report := Report{Problems: []string{}}
	err := inspect(path, func(tx *bolt.Tx) error {
		if err := verify(tx); err != nil {
			return err
		}
		return report.audit(ctx, tx)
	})
	return report, report.takeDamage(err)
}

// VerifyFile gives an error unless a state file that no daemon has open is undamaged.
func VerifyFile(path string) error { return inspect(path, verify) }

// takeDamage lists damage as a problem, and gives any other error.
func (r *Report) takeDamage(err error) error {
	if errors.Is(err, ErrDamaged) {
		r.Problems = append(r.Problems, err.Error())
		return nil
	}
	return err
}

func (r *Report) expect(what string, stored, found int64) {
	if stored != found {
		r.Problems = append(r.Problems, fmt.Sprintf("%s: %d, and there should be %d", what, stored, found))
	}
}

// audit sets all that is derived beside the facts.
func (r *Report) audit(ctx context.Context, tx *bolt.Tx) error {
	totals, err := readTotals(tx)
	if err != nil {
		return err
	}
	recent, err := loadRecentPlaces(tx)
	if err != nil {
		return err
	}
	links := &links{
		places: recent.finder(tx), spilled: make(map[string]int),
		ledger: &ledger{table: tableOf(tx, ledgerBucket), pages: make(map[pageKey]*page)},
	}
	census, err := recount(tx, func(number uint64, r *record) error { return errors.Join(links.follow(number, r), ctx.Err()) })
	if err != nil {
		return err
	}
	r.Utterances, r.Calls = census.utterances, census.calls
	r.expect("the total of utterances", totals.Utterances, census.utterances)
	r.expect("the total of calls", totals.Calls, census.calls)
	r.expect("the total of rejected records", totals.Rejected, census.rejected)
	r.expect("the total of records left out", totals.LeftOut, census.leftOut)
	r.expect("records that the index lacks", links.unplaced, 0)
	r.expect("utterances that their file's ledger lacks", links.unlisted, 0)
	r.expect("long calls whose parts do not add up", int64(len(links.spilled)), 0)
	if !sameTagger(tx) {
		return nil // the next daemon counts the frames again
	}
	miscounts, err := census.miscounts(tx)
	r.expect("frame counts that differ from a recount", int64(len(maps.Collect(miscounts.All()))), 0)
	return err
}

// links checks that each record can be found in every way that it should.
type links struct {
	places *placeFinder
	ledger *ledger

	unplaced, unlisted int64
	spilled            map[string]int // by call: the turns that its head counts and no other record has shown
}

// auditedPages bounds the pages of the ledger that an audit keeps.
const auditedPages = 1024

func (l *links) follow(number uint64, r *record) error {
	for p := range r.places() {
		if _, found := slices.BinarySearch(l.places.appendCandidates(nil, p), number); !found {
			l.unplaced++
			break
		}
	}
	if owed := r.spilled; r.call != "" && (owed > 0 || !r.head) {
		if !r.head {
			owed = -len(r.turns)
		}
		if l.spilled[strings.Clone(r.call)] += owed; l.spilled[r.call] == 0 {
			delete(l.spilled, r.call)
		}
	}
	if len(l.ledger.pages) > auditedPages {
		clear(l.ledger.pages)
	}
	for i := range r.turns {
		if t := &r.turns[i]; t.source != 0 {
			page, at, err := l.ledger.open(t.source, t.number)
			if err != nil {
				return err
			}
			if at >= len(page.lines) || page.lines[at].record != number {
				l.unlisted++
			}
		}
	}
	return nil
}
