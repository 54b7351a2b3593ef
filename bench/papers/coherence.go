package main

import (
	"context"
	"fmt"
	"slices"
	"strconv"

	"golang.org/x/sync/errgroup"

	"slotd/english"
	"slotd/eval"
	"slotd/frame"
	"slotd/speech"
)

// readingTables gives the experiments on why coherence gains little.
func readingTables(ctx context.Context, studies []*study, o eval.Options) ([]table, error) {
	makers := []func() (table, error){
		func() (table, error) { return commonestFrames(ctx, studies[0], o) },
		func() (table, error) { return otherTaggers(ctx, studies, o) },
	}
	for _, s := range studies {
		makers = append(makers, func() (table, error) { return otherReadings(ctx, s, o) })
	}
	tables := make([]table, len(makers))
	var group errgroup.Group
	for i, maker := range makers {
		group.Go(func() (err error) { tables[i], err = maker(); return err })
	}
	return tables, group.Wait()
}

func commonestFrames(ctx context.Context, s *study, o eval.Options) (table, error) {
	const listed = 16
	t := newTable("The commonest frames, recognised speech", "Frame", "Maps", "Mentions", "Fillers", "Commonest", "h, RepSim", "h, NeiSim")
	trial, err := newTrial(ctx, s.development, frame.Append, o)
	if err != nil {
		return t, err
	}
	counts := trial.counts(nil)
	ranked := trial.rank(variant{reading{coherence: asPrinted}, repSim}, counts)
	for _, r := range ranked[:min(listed, len(ranked))] {
		i := slices.IndexFunc(trial.frames, func(c *candidate) bool { return c.name == r.Name })
		c, maps := trial.frames[i], "no"
		if o.Mapping.Has(r.Name) {
			maps = "yes"
		}
		most := slices.Max(counts[i])
		t.add(r.Name, maps, strconv.FormatInt(r.Count, 10), strconv.Itoa(len(c.fillers)),
			fmt.Sprintf("%s, %.0f%%", c.fillers[slices.Index(counts[i], most)], 100*most/float64(r.Count)),
			printed(r.Coherence), printed(asPrinted(c.sums(neiSim, counts[i]))))
	}
	return t, nil
}

func otherReadings(ctx context.Context, s *study, o eval.Options) (table, error) {
	t := newTable("Other readings, "+s.name(), slices.Concat([]string{"Reading"}, similarityNames[:], []string{"NeiSim, test part"})...)
	var all, confirmed []variant
	for _, r := range readings() {
		all, confirmed = append(all, variant{r, repSim}, variant{r, neiSim}, variant{r, noVectors}), append(confirmed, variant{r, neiSim})
	}
	development, err := newTrial(ctx, s.development, frame.Append, o)
	if err != nil {
		return t, err
	}
	test, err := newTrial(ctx, s.test, frame.Append, o)
	if err != nil {
		return t, err
	}
	_, gains := development.measure(all)
	_, testGains := test.measure(confirmed)
	for i, r := range readings() {
		row := gains[i*similarities:]
		t.add(r.title, gain(row[repSim]), gain(row[neiSim]), gain(row[noVectors]), gain(testGains[i]))
	}
	return t, nil
}

func otherTaggers(ctx context.Context, studies []*study, o eval.Options) (table, error) {
	t := newTable("Other taggers", "Speech", "Targets", "AP of frequency", "Gain, RepSim", "Gain, NeiSim")
	withFormulae := func(dst []speech.Frame, u *speech.Utterance) []speech.Frame {
		return slices.DeleteFunc(frame.AppendGeneric(dst, u), func(f speech.Frame) bool { return english.IsFunctionWord(f.Filler) })
	}
	taggers := []struct {
		title string
		tag   tagger
	}{{"Content words", frame.Append}, {"With formulae", withFormulae}, {"With formulae and function words", frame.AppendGeneric}}
	for _, s := range studies {
		for _, tagger := range taggers {
			trial, err := newTrial(ctx, s.development, tagger.tag, o)
			if err != nil {
				return t, err
			}
			baseline, gains := trial.measure([]variant{{readings()[0], repSim}, {readings()[0], neiSim}})
			t.add(s.title, tagger.title, score(baseline), gain(gains[0]), gain(gains[1]))
		}
	}
	return t, nil
}
