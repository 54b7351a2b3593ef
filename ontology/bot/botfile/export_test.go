package botfile_test

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"slotd/ontology/bot"
	"slotd/ontology/bot/botfile"
)

func shop() bot.Ontology {
	drink := list("drink", "assam", "earl grey=bergamot")
	drink.Requestable, drink.Values[0].Calls = true, 41
	return ontology(drink, bot.Slot{Name: "day", Type: bot.Date, Informable: true}, list("remark"), bot.Slot{Name: "price", Requestable: true})
}

func TestExportReadsBackAndListsTheRest(t *testing.T) {
	const drink = "drink: assam, earl grey=bergamot"
	unasked := []string{"mark requestable", "slot price"}
	for format, want := range map[string]struct{ slots, losses []string }{
		"rasa":          {[]string{drink, "day<datetime time>", "remark"}, []string{"mark requestable", "type date>datetime", "slot price"}},
		"lex":           {[]string{drink, "day<date AMAZON.Date>", "remark<AMAZON.FreeFormInput>"}, unasked},
		"dialogflow-es": {[]string{drink, "day<date @sys.date>", "remark<@sys.any>"}, unasked},
		"dialogflow-cx": {[]string{drink, "day<date @sys.date>", "remark<@sys.any>"}, unasked},
		"srgs":          {[]string{drink, "day<date builtin:grammar/date>", "remark<GARBAGE>"}, unasked},
		"dstc":          {[]string{"drink?: assam, earl grey", "day", "remark", "price?"}, []string{"synonym bergamot", "type date"}},
		"csv":           {brief(shop()), nil},
		"json":          {brief(shop()), nil},
	} {
		t.Run(format, func(t *testing.T) {
			path, p := export(t, shop(), format)
			same(t, brief(read(t, path)), want.slots)
			same(t, read(t, path).Format, format)
			same(t, losses(p), want.losses)
			same(t, plan(t, shop(), path).Diff(), "")
		})
	}
}

func TestExportToOneFileOrAZip(t *testing.T) {
	p, err := botfile.Export(shop(), "rasa", "")
	check(t, err)
	folder, _ := export(t, shop(), "rasa")
	same(t, read(t, saved(t, "bot.yml", p.Changes[0].Text)), read(t, folder))

	if _, err = botfile.Export(shop(), "lex", ""); !errors.Is(err, botfile.ErrNeedsPath) {
		t.Errorf("got %v", err)
	}
	path := filepath.Join(t.TempDir(), "new", "bot.zip")
	for range 2 { // the second finds the same bytes there
		p, err = botfile.Export(shop(), "lex", path)
		check(t, err)
		check(t, p.Write(false))
	}
	folder, _ = export(t, shop(), "lex")
	same(t, read(t, path), read(t, folder))
}

func TestAnExportsFormatFollowsItsPathOrTheBaseline(t *testing.T) {
	for _, c := range [][3]string{
		{"", "", "json"}, {"", "rasa", "rasa"}, {"a.CSV", "rasa", "csv"}, {"a.json", "dstc", "dstc"}, {"a.json", "lex", "json"}, {"a.zip", "lex", "lex"},
	} {
		same(t, botfile.FormatFor(c[0], c[1]), c[2])
	}
	_, err := botfile.Export(shop(), "csv", "a.zip")
	wantError(t, err, "one file, not a zip")
	_, err = botfile.Export(shop(), "csv", "exports/")
	wantError(t, err, "or a folder")
}

func TestATableCalledTSVHasTabs(t *testing.T) {
	p, err := botfile.Export(ontology(list("drink", "assam")), botfile.FormatFor("teas.tsv", "rasa"), "teas.tsv")
	check(t, err)
	same(t, strings.Split(p.Changes[0].Text, "\n")[1], "drink\tassam\t\t\t\t\tyes\tno")
}

func TestSRGSWeighsValuesByTheirCalls(t *testing.T) {
	path, _ := export(t, shop(), "srgs")
	for _, want := range []string{`<item weight="42">assam<tag>out = "assam";</tag></item>`, `<item weight="1"><one-of><item>earl grey</item>`} {
		if !strings.Contains(textOf(t, path), want) {
			t.Errorf("no %s in %s", want, textOf(t, path))
		}
	}
}

func TestRasaExamplesAreMadeUpOnlyForWantOfRealOnes(t *testing.T) {
	o := ontology(list("drink", "assam", "earl grey"), bot.Slot{Name: "cups", Type: bot.Number})
	path, _ := export(t, o, "rasa")
	same(t, read(t, path).Examples[1], bot.Example{Text: "earl grey please", Intent: "inform", Spans: []bot.Span{{End: 9, Slot: "drink", Value: "earl grey"}}})

	assam := []bot.Span{{End: 5, Slot: "drink", Value: "assam"}}
	o.Examples = []bot.Example{
		{Text: "assam for me", Intent: "order", Spans: assam}, {Text: "assam again", Intent: "order", Spans: assam},
		{Text: "assam [noise]", Spans: assam}, {Text: "assam ${HOME}", Spans: assam}, {Text: "ass", Spans: assam},
		{Text: "cocoa", Spans: []bot.Span{{End: 5, Slot: "drink", Value: "cocoa"}}}, {Text: "asaam", Spans: assam},
		{Text: "two", Spans: []bot.Span{{End: 3, Slot: "cups", Value: "two"}}},
	}
	path, p := export(t, o, "rasa")
	same(t, read(t, path).Examples, o.Examples[:2])
	same(t, losses(p), []string{"example assam ${HOME}", "example ass", "example cocoa", "example asaam", "example two", "example assam [noise]"})
}

// hostile are values that mean something to one format or another.
var hostile = []string{
	"=cmd()", "+1", "-1", "@sum", "'=x", "<script>", "${HOME}", "null", "true", "007", "1e3", "~", "\x1b[2Jwipe", "\u009b2J", "\u202egnp", `\u0041`,
	`a"b`, "a'b", "a,b", "a;=b", "a|b", "a: b", "a #b", "- a", "[a](b)", "{a}", "*a", "&amp;", "]]>", `";x("`, `a\`, "</tag>", "thé 🍵", "value", "slot",
}

func hostileOntology() bot.Ontology {
	values, synonyms := list("null"), list("<b> ${x} ../é", "a")
	for i, text := range hostile {
		values.Values = append(values.Values, bot.Value{Text: text})
		synonyms.Values = append(synonyms.Values, bot.Value{Text: fmt.Sprint("v", i), Synonyms: []string{text + " s"}})
	}
	return ontology(values, synonyms)
}

// accountFor checks that every phrase reads back exactly or is listed as lost, and that nothing else appears.
func accountFor(t *testing.T, wanted, before, after bot.Ontology, p *botfile.Plan) {
	t.Helper()
	phrases := func(o bot.Ontology) map[string]bool {
		all := map[string]bool{}
		for _, s := range o.Slots {
			for _, v := range s.Values {
				for _, phrase := range append([]string{v.Text}, v.Synonyms...) {
					all[phrase] = true
				}
			}
		}
		return all
	}
	want := phrases(wanted)
	for _, loss := range p.Losses {
		if loss.Part == "value" || loss.Part == "synonym" {
			delete(want, loss.Text)
		}
	}
	for phrase := range phrases(before) {
		want[phrase] = true
	}
	same(t, phrases(after), want)
}

func TestHostileValuesStayTextOrAreListed(t *testing.T) {
	steering := []string{"\x1b[2Jwipe", "\u009b2J", "\u202egnp"}
	dialogflow := slices.Concat([]string{"=cmd()", "@sum", "<script>", "${HOME}"}, steering, []string{"[a](b)", "{a}", "]]>", `";x("`, "</tag>"})
	for format, want := range map[string][]string{
		"rasa": slices.Concat([]string{"${HOME}"}, steering, []string{`\u0041`}), "lex": steering, "csv": steering,
		"srgs": slices.Concat(steering, []string{`a"b`, `";x("`}), "dialogflow-es": dialogflow, "dialogflow-cx": dialogflow, "dstc": nil, "json": nil,
	} {
		t.Run(format, func(t *testing.T) {
			path, p := export(t, hostileOntology(), format)
			accountFor(t, hostileOntology(), bot.Ontology{}, read(t, path), p)
			var lost []string
			for _, loss := range p.Losses {
				if loss.Part == "value" {
					lost = append(lost, loss.Text)
				}
			}
			same(t, lost, want)
			for _, c := range p.Changes {
				if strings.ContainsAny(c.Text, "\x1b\u009b\u202e") || !strings.HasPrefix(c.Path, path) {
					t.Errorf("%s: %q", c.Path, c.Text)
				}
			}
		})
	}
	path, _ := export(t, ontology(list("a", "-1", "a;b"), bot.Slot{Name: "@b", Values: []bot.Value{{Text: "=cmd()", Synonyms: []string{"+1", "2"}}}}), "csv")
	same(t, strings.Split(textOf(t, path), "\n")[1:4], []string{"a,'-1,,,,,yes,no", `a,"a;b",,,,,yes,no`, `'@b,'=cmd(),"'+1|2",,,,yes,no`})
}

func TestRandomMergesAccountForEveryPhrase(t *testing.T) {
	for _, name := range fixtures {
		random, dir := rand.New(rand.NewPCG(1, 2)), fixture(t, name)
		serial := 0
		phrase := func() string {
			serial++
			return fmt.Sprint(hostile[random.IntN(len(hostile))], serial, hostile[random.IntN(len(hostile))])
		}
		for range 8 {
			var o bot.Ontology
			for _, slot := range random.Perm(4)[:2] {
				s := list([]string{"drink", "cup", "x y", "no"}[slot], fmt.Sprint("plain", slot))
				s.Values[0].Synonyms = []string{phrase()}
				for range random.IntN(4) {
					s.Values = append(s.Values, bot.Value{Text: phrase(), Synonyms: []string{phrase(), phrase()}[:random.IntN(3)]})
				}
				o.Slots = append(o.Slots, s)
			}
			before := read(t, dir)
			p := merge(t, o, dir)
			accountFor(t, o, before, read(t, dir), p)
			same(t, plan(t, o, dir).Diff(), "")
		}
	}
}

func TestNamesAreRespeltAndKeptApart(t *testing.T) {
	long := strings.Repeat("a", 29)
	o := ontology(list("_tea  type!", "a"), list("tea type", "b"), list("2nd", "c"), list(long+" one", "d"), list(long+" two", "e"), list("café", "f"))
	path, p := export(t, o, "dialogflow-es")
	same(t, losses(p), []string{
		"name _tea type!>tea_type", "name tea type>tea_type_2", "name 2nd>slot_2nd",
		"name " + long + " one>" + long, "name " + long + " two>" + long[1:] + "_2", "name café>cafe",
	})
	same(t, plan(t, o, path).Diff(), "")
	_, p = export(t, ontology(list("NULL", "a"), list("main", "b"), list("a-b", "c")), "srgs")
	same(t, losses(p), []string{"name NULL>NULL_2", "name main>main_2", "name a-b>a_b"})
}

func TestServiceLimitsKeepWhatComesFirst(t *testing.T) {
	numbered := func(n int) (texts []string) {
		for i := range n {
			texts = append(texts, fmt.Sprint("v", i))
		}
		return texts
	}
	lost := func(format string, slots ...bot.Slot) []string {
		p, err := botfile.Export(ontology(slots...), format, filepath.Join(os.TempDir(), "never-written"))
		check(t, err)
		return losses(p)
	}
	same(t, lost("lex", list("a", strings.Repeat("é", 140), strings.Repeat("e", 141))), []string{"value " + strings.Repeat("e", 141)})
	same(t, lost("lex", list("a", append([]string{"first=synonym"}, numbered(10_000)...)...)), []string{"value v9999", "synonym synonym"})
	same(t, lost("dialogflow-es", list("a", strings.Join(numbered(201), "="))), []string{"synonym v200"})
	var many []bot.Slot
	for _, name := range numbered(101) {
		many = append(many, list(name, "a"))
	}
	same(t, lost("lex", many...), []string{"slot v100"})
}
