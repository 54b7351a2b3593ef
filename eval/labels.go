package eval

import (
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"slotd/ingest"
	"slotd/ingest/format/dialogue"
)

const labelExample = `such as "slots": [{"slot": "food", "value": "thai"}] or "requests": ["phone"]`

// withLabelFiles adds the label.json that lies beside a DSTC2 call's log.json.
func withLabelFiles(paths []string) []string {
	all := slices.Clone(paths)
	for _, path := range paths {
		dir, name := filepath.Split(path)
		if name != "log.json" && name != "log.json.gz" {
			continue
		}
		for _, beside := range []string{dir + "label.json", dir + "label.json.gz"} {
			if _, err := os.Stat(beside); err == nil {
				all = append(all, beside)
			}
		}
	}
	return all
}

// labelsOf gives each utterance's labels, from its own record or from a file of labels.
func labelsOf(input *ingest.Collection) ([]label, error) {
	given, err := matchApart(input)
	if err != nil {
		return nil, err
	}
	labels, labelled := make([]label, len(input.Utterances)), map[string]bool{}
	for i, origin := range input.Origins {
		own := origin.Labels
		if given[i] != nil {
			own = given[i]
		}
		labels[i] = label{text: origin.Labels.Text, slots: own.Slots, requests: own.Requests}
		labelled[origin.File] = labelled[origin.File] || !own.None
	}
	for _, origin := range input.Origins {
		if !labelled[origin.File] {
			return nil, fmt.Errorf("%s: no turn has labels, %s, in it or in a file of labels", origin.File, labelExample)
		}
	}
	unifyNames(labels)
	return labels, nil
}

// matchApart finds the turn of each label that stands apart, by its id and, if it has one, its call.
func matchApart(input *ingest.Collection) (map[int]*dialogue.Labels, error) {
	type key struct{ call, id string }
	turns, given := map[key][]int{}, map[int]*dialogue.Labels{}
	for i := 0; i < len(input.Utterances) && len(input.Apart) > 0; i++ {
		k := key{id: input.ID(i)}
		turns[k] = append(turns[k], i)
		if k.call = input.Utterances[i].Call; k.call != "" {
			turns[k] = append(turns[k], i)
		}
	}
	for _, apart := range input.Apart {
		found := turns[key{apart.Call, apart.ID}]
		if len(found) != 1 {
			return nil, fmt.Errorf("%s: line %d: the labels of %q fit %d turns, and must fit one: give their log too, and each its call and id",
				apart.File, apart.Line, apart.ID, len(found))
		}
		given[found[0]] = apart.Labels
	}
	return given, nil
}

// unifyNames gives each slot its commonest spelling, so that "Food " is no slot of its own.
func unifyNames(labels []label) {
	var names []*string
	for _, l := range labels {
		for i := range l.slots {
			names = append(names, &l.slots[i].Slot)
		}
		for i := range l.requests {
			names = append(names, &l.requests[i])
		}
	}
	counts, commonest := map[string]int{}, map[string]string{}
	for _, name := range names {
		counts[*name]++
	}
	for _, name := range slices.Sorted(maps.Keys(counts)) {
		if best, seen := commonest[fold(name)]; !seen || counts[name] > counts[best] {
			commonest[fold(name)] = name
		}
	}
	for _, name := range names {
		*name = commonest[fold(*name)]
	}
}
