package eval

import (
	"math"
	"reflect"
	"strings"
	"testing"
)

func mappingOf(t *testing.T, text string) *Mapping {
	t.Helper()
	m, err := parseMapping(text)
	if err != nil {
		t.Fatal(err)
	}
	return m
}

// The ranking is A X B, and the mapping has A, B and Gone, which was never
// induced and so does not count. P(1) = 1 and P(3) = 2/3:
//
//	AP = (1 + 2/3)/2 = 5/6
//
// dish has three labels and A two fillers. Hard, only "soup" matches: precision
// 1/2, recall 1/3, F1 2/5. Soft, "curry" matches too: precision 1, recall 2/3,
// F1 4/5. hours is only ever requested, once; B is in two turns, with whatever
// fillers: precision 1/2, recall 1, F1 2/3 both ways.
//
//	AP-F hard = (1·2/5 + 2/3·2/3)/2 = 19/45
//	AP-F soft = (1·4/5 + 2/3·2/3)/2 = 28/45
func TestMeasuresWithMapping(t *testing.T) {
	c, induced := corpusOf(1, "A X B",
		example{"green curry", "dish=green curry", "A=curry"},
		example{"soup soup", "dish=Soup", "A=soup,A=soup"},
		example{"pho", "dish=pho,?dish", "X=pho"},
		example{"when do you open or close", "?hours", "B=open,B=close"},
		example{"open it", "", "B=open"})
	mapping := mappingOf(t, "a,Dish\nB,hours\nGone,dish")
	fillings := c.mapper(mapping, induced).fillings(induced.Ranking, nil)
	expect(t, averagePrecisions(fillings), Scores{AP: 5.0 / 6, APFHard: 19.0 / 45, APFSoft: 28.0 / 45})
	if ap := mapping.AP(induced.Ranking); math.Abs(ap-5.0/6) > 1e-9 {
		t.Errorf("without labels, AP is %v", ap)
	}
	for i, want := range []Filling{{"A", 1, "dish", 3, 0.4, 0.8}, {"B", 3, "?hours", 1, 2.0 / 3, 2.0 / 3}, {"Gone", 0, "dish", 3, 0, 0}} {
		got := fillings[i]
		expect(t, Scores{"hard": got.Hard, "soft": got.Soft}, Scores{"hard": want.Hard, "soft": want.Soft})
		if got.Hard, got.Soft = want.Hard, want.Soft; got != want {
			t.Errorf("got %+v, want %+v", got, want)
		}
	}
}

// A stands second and maps to two slots. It is one hit, with the better F1 of 1.
func TestAFrameWithTwoSlotsIsOneHit(t *testing.T) {
	c, induced := corpusOf(1, "X A", example{"p", "x=q,y=p", "A=p"})
	fillings := c.mapper(mappingOf(t, "A,y\nA,x"), induced).fillings(induced.Ranking, nil)
	expect(t, averagePrecisions(fillings), Scores{AP: 0.5, APFHard: 0.5, APFSoft: 0.5})
}

func TestMappingsAsPeopleSaveThem(t *testing.T) {
	want := []pair{{"Origin", "food"}, {"locale by use", "type"}}
	for name, text := range map[string]string{
		"plain":           "Origin,food\nlocale by use,type",
		"semicolons":      "Frame;Slot;\nOrigin;food;\n;;\nlocale by use;type;\n",
		"tabs and a note": "# mine\nOrigin\t food \n\n locale by use\t\ttype\n",
		"quotes":          "\"frame\",\"slot\"\n\"Origin\", \"food\"\n\"locale by use\",\"type\"\n",
		"a title":         "Our mapping, second try\n\nInduced Slot,Reference Slot\nOrigin,food\nlocale by use,type\n",
		"columns swapped": "slot,frame\nfood,Origin\ntype,locale by use\n",
		"more columns":    "id,Slot,note,Frame\n1,food,,Origin\n2,type,\"so, so\",locale by use\n",
		"a row twice":     "Origin,food\nlocale by use,type\norigin,Food\n",
	} {
		if got := mappingOf(t, text).pairs; !reflect.DeepEqual(got, want) {
			t.Errorf("%s: %q", name, got)
		}
	}
	for text, want := range map[string]string{
		"":                        "maps nothing",
		"frame,slot\n":            "maps nothing",
		"Origin,food\nFood food":  "line 2 is not a frame and a slot",
		"\nOrigin,food,cuisine\n": "line 2 is not a frame and a slot",
		`{"a": "b", "c": "d"}`:    "line 1 is not a frame and a slot",
	} {
		if _, err := parseMapping(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", text, err, want)
		}
	}
}

func FuzzMapping(f *testing.F) {
	for _, seed := range []string{"Origin,food\n", "# mine\nslot;frame\nfood;Origin\n", "note\tframe\tslot\nx\t\"Locale by use\"\t?type\n"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		m, err := parseMapping(text)
		if err != nil {
			return
		}
		if ap := m.AP([]string{m.pairs[0].slot}); ap != 1 {
			t.Errorf("its own first frame, %q, has an AP of %v", m.pairs[0].slot, ap)
		}
	})
}
