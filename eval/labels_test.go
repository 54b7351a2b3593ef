package eval

import (
	"fmt"
	"strings"
	"testing"
)

const formatFixtures = "../ingest/format/testdata/"

func TestLabelsInAnyFormat(t *testing.T) {
	const korean = "[{0 korean dishes [{food korean}] []} {0 their phone [] [phone]}]"
	for want, inputs := range map[string][][]string{
		korean: {
			{formatFixtures + "dstc2"}, {formatFixtures + "dstc2/log.json"}, {formatFixtures + "dstc2/label.json", formatFixtures + "dstc2/log.json"},
			{fileOf(t, "Call,Text,Slots,Requests\n1,korean dishes,food=korean,\n1,their phone,,phone\n")},
			{fileOf(t, `[{"call": 1, "text": "korean dishes", "slots": [{"slot": "food", "value": "korean"}]}, {"call": 1, "utterance": "their phone", "requests": ["phone"]}]`)},
		},
		"[{0 a pub by the river [{type pub} {area river, south}] []} {0 where is it [] [addr]} {1  [] []}]": {{formatFixtures + "in-car.xml"}},
		"[{0 taxi [] []} {1  [] []} {2  to perth [{city perth}] []}]": {
			{formatFixtures + "vosk.json", fileOf(t, `{"id": 3, "slots": [{"slot": "city", "value": "perth"}]}`)},
		},
	} {
		for _, paths := range inputs {
			c, err := Read(paths...)
			if err != nil {
				t.Fatal(err)
			}
			if got := fmt.Sprint(c.labels); got != want {
				t.Errorf("%s gave %s, want %s", paths, got, want)
			}
		}
	}
}

func TestLabelsNeedTheirTurns(t *testing.T) {
	for want, paths := range map[string][]string{
		"fit 0 turns":                   {formatFixtures + "dstc2/label.json"},
		"fit 2 turns":                   {fileOf(t, "a\n"), fileOf(t, "b\n"), fileOf(t, `{"id": 1, "requests": ["phone"]}`)},
		"kaldi.txt: no turn has labels": {formatFixtures + "in-car.xml", formatFixtures + "kaldi.txt"},
		"line 2: in a table":            {fileOf(t, "text,slots\na,thai\n")},
	} {
		if _, err := Read(paths...); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", paths, err, want)
		}
	}
}
