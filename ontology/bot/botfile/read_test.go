package botfile_test

import (
	"archive/zip"
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"golang.org/x/text/encoding/unicode"

	"slotd/ontology/bot"
	"slotd/ontology/bot/botfile"
)

func TestReadsEachFormatFromAFolderOrZip(t *testing.T) {
	for name, want := range map[string][]string{
		"rasa":          {"drink/tea: assam, earl grey=bergamot, sencha=green", "cup: small, large=big", "quantity<number number>"},
		"lex":           {"drink/Tea: assam, earl grey=bergamot", "quantity<number AMAZON.Number>"},
		"dialogflow-es": {"drink/tea: assam, earl grey=bergamot", "quantity<number @sys.number>"},
		"dialogflow-cx": {"drink/tea: assam, earl grey=bergamot", "quantity<number @sys.number>"},
		"srgs":          {"drink/tea: assam, earl grey=bergamot", "quantity<number builtin:number?max=9>"},
		"dstc":          {"drink?: assam, earl grey, lapsang, sencha", "price?"},
		"json":          {"drink: assam, earl grey=bergamot", "quantity<number>"},
		"csv":           {"drink: assam, earl grey=bergamot=grey", "cup: small"},
		"wide":          {"drink: assam, earl grey", "cup: small, large, huge"},
	} {
		t.Run(name, func(t *testing.T) {
			folder := filepath.Join("testdata", name)
			o := read(t, folder)
			same(t, brief(o), want)
			same(t, o.Format, strings.Replace(name, "wide", "csv", 1))
			same(t, read(t, zipped(t, os.DirFS(folder))), o)
		})
	}
}

func TestRasaExamplesKeepTheirIntentAndSpans(t *testing.T) {
	same(t, read(t, "testdata/rasa").Examples[0], bot.Example{Text: "a big pot of assam", Intent: "order", Spans: []bot.Span{
		{Start: 2, End: 5, Slot: "cup", Value: "large"}, {Start: 13, End: 18, Slot: "drink", Value: "assam"},
	}})
}

func TestAFileBringsThoseItNeeds(t *testing.T) {
	for _, path := range []string{
		"rasa/domain.yml", "dialogflow-es/entities/drink.json", "dialogflow-es/entities/drink_entries_en.json",
		"dialogflow-cx/entityTypes/drink/drink.json", "dialogflow-cx/entityTypes/drink/entities/en.json",
	} {
		if got := brief(read(t, filepath.Join("testdata", path)))[0]; !strings.Contains(got, ": assam, earl grey=bergamot") {
			t.Errorf("%s gives %s", path, got)
		}
	}
}

func TestSeveralFormatsMakeOneOntology(t *testing.T) {
	b, err := botfile.Open("testdata/dstc", "testdata/wide/tea.csv", "testdata/dstc/tea.json")
	check(t, err)
	same(t, brief(b.Ontology), []string{"drink?: assam, earl grey, lapsang, sencha", "price?", "cup: small, large, huge"})
	same(t, len(b.Files), 2)
	_, err = b.Merge(b.Ontology, "")
	wantError(t, err, "several formats (dstc, csv)")
	_, err = b.Merge(b.Ontology, "lex")
	wantError(t, err, "not lex")
}

// savings are the ways in which editors save the same text.
var savings = map[string]func(string) string{
	"BOM":  func(s string) string { return "\ufeff" + s },
	"CRLF": func(s string) string { return strings.ReplaceAll(s, "\n", "\r\n") },
	"CR":   func(s string) string { return strings.ReplaceAll(s, "\n", "\r") },
	"UTF-16": func(s string) string {
		s, _ = unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(strings.ReplaceAll(s, "\n", "\r\n"))
		return s
	},
	"UTF-16BE": func(s string) string {
		s, _ = unicode.UTF16(unicode.BigEndian, unicode.UseBOM).NewEncoder().String(s)
		return s
	},
	"no last newline": func(s string) string { return strings.TrimSuffix(s, "\n") },
}

func TestShapesOfAFile(t *testing.T) {
	const grammar = `<grammar version="1.0" root="main" %s>%s</grammar>`
	for _, c := range []struct{ file, text, want string }{
		{"a.csv", "drink,assam\ndrink,sencha,green\ncup,small\n", "drink: assam, sencha=green; cup: small"},
		{"drink.csv", `"assam","assam"` + "\n" + `"sencha","sencha","green"`, "drink: assam, sencha=green"},
		{"drink.csv", "Value,Synonym 1,Synonym 2\nsencha,green,japanese\n", "drink: sencha=green=japanese"},
		{"a.csv", "sep=;\nslot;value\nDrink;assam\ndrink ; 12\" pot\nslot;value\n", `Drink: assam, 12" pot`},
		{"a.txt", "slot\tvalue\tsynonyms\ndrink\tsencha\tgreen, mild|japanese\n", "drink: sencha=green, mild=japanese"},
		{"a.csv", "slot,value,synonyms\ndrink,sencha,green,japanese\n", "drink: sencha=green=japanese"},
		{"a.csv", "Teas\n\ndrink;cup\nassam;\"0,5 l\"\n", "drink: assam; cup: 0,5 l"},
		{"a.csv", "Values,,\nslot,value,synonyms\ndrink,sencha,green\n", "drink: sencha=green"},
		{"a.csv", "Values,\ndrink,cup\nassam,small\nsencha,\n", "drink: assam, sencha; cup: small"},
		{"drink.csv", "Values,\nassam,\nsencha,\n", "drink: assam, sencha"},
		{"a.csv", "drink\nassam\nassam\nsencha\n", "drink: assam, sencha"},
		{"a.csv", "slot,value,type\ndrink,'=1+1,text\nday,,Date\n", "drink: =1+1; day<date>"},
		{"a.csv", "slot,value,calls\ndrink,assam,1.2E+03\ndrink,sencha,\"1,000\"\nTotal,,2200\n", "drink: assam, sencha"},
		{"a.json", `{"informable": {"stars": [1, 2], "wifi": [true]}}`, "stars: 1, 2; wifi: true"},
		{"a.json", `{"name": "drink", "entries": [{"value": "assam", "synonyms": ["black"]}, {"value": "@sys.number cups"}]}`, "drink: assam=black"},
		{"a.json", `{"name": "code", "isEnum": false, "isRegexp": true}`, "code<other a regular expression>"},
		{"a.json", `{"displayName": "drink", "kind": "KIND_MAP", "entities": [{"value": "assam", "synonyms": ["black"]}]}`, "drink: assam=black"},
		{"a.json", `{"parameters": [{"id": "day", "entityType": "projects/-/locations/-/agents/-/entityTypes/sys.date"}]}`, "day<date @sys.date>"},
		{"a.json", `{"slotTypeName": "code", "parentSlotTypeSignature": "AMAZON.AlphaNumeric", "valueSelectionSetting": {}}`, "code<other AMAZON.AlphaNumeric>"},
		{"a.yml", "slots:\n  a: &s {type: categorical, values: [x, 1, __other__]}\n  b: {<<: *s}\n  requested_slot: {}\n", "a: x, 1; b: x, 1"},
		{"a.yml", "entities:\n- city: {roles: [a]}\n- time\nslots:\n  from: {mappings: [{entity: city}]}\n  to: {mappings: [{entity: city}]}\n", "city/from/to; time<datetime time>"},
		{"a.yml", "entities: [time, pin]\npipeline: [{name: DIETClassifier}]\nnlu:\n- {regex: pin, examples: '- \\d+'}\n", "time; pin<other a regular expression>"},
		{"a.yml", "nlu:\n- intent: a\n  examples:\n  - text: '[x][{\"entity\": \"p\"}, {\"entity\": \"q\", \"value\": 2}]'\n", "p: x; q: 2=x"},
		{"drink.grxml", fmt.Sprintf(grammar, "", `<rule id="main"><one-of><item>assam <item repeat="0-1">tea</item></item></one-of></rule>`), "drink: assam=assam tea"},
		{"a.grxml", fmt.Sprintf(grammar, `tag-format="semantics/1.0-literals"`, `<rule id="d"><one-of><item>green<tag>sencha</tag></item></one-of></rule>`), "d: sencha=green"},
		{"a.grxml", fmt.Sprintf(grammar, "", `<rule id="r"><one-of><item>big<tag>$.cup=2</tag></item></one-of><one-of><item>assam</item></one-of></rule>`), "cup: 2=big; r: assam"},
		{"a.grxml", `<?xml version="1.0" encoding="ISO-8859-1"?>` + fmt.Sprintf(grammar, "", "<rule id='d'><one-of><item>mat\xe9</item></one-of></rule>"), "d: maté"},
	} {
		same(t, strings.Join(brief(read(t, saved(t, c.file, c.text))), "; "), c.want)
	}
}

func TestBadFilesNameTheirFault(t *testing.T) {
	laughs := "slots: {}\na0: &a0 [x, x, x, x, x, x, x, x]\n"
	for i := 1; i < 12; i++ {
		laughs += fmt.Sprintf("a%d: &a%[1]d [%s]\n", i, strings.Repeat(fmt.Sprintf("*a%d,", i-1), 8))
	}
	optional := strings.Repeat(`<item repeat="0-1">a</item>`, 40)
	for _, c := range []struct{ file, text, want string }{
		{"a.json", "", "a.json is empty"},
		{"a.json", "{\"informable\": {\n\"drink\": [\"assam\",]}}", "a.json:2: this is not JSON"},
		{"a.json", "{\n\n\"inform", "a.json:3: this is not JSON"},
		{"a.json", `{"informable": {"drink": "assam"}}`, `the values of "drink" must be a list`},
		{"a.json", `{"name": "a", "slotTypeValues": [{"sampleValue": 3}]}`, "a JSON number does not belong"},
		{"a.json", `{"informable": ` + strings.Repeat("[", 20_000), "max depth"},
		{"a.json", `{"slots": [], "examples": [{"text": "a", "spans": [{"end": 2}]}]}`, "a span lies outside"},
		{"a.json", `{"text": "a call"}`, "holds no ontology"},
		{"a.json", `{"rasa_nlu_data": {}}`, "Rasa 1"},
		{"a.json", "// teas\n{}", "a.json:1: this is not JSON"},
		{"a.json", `{"slots": [{"values": []}]}`, "a slot has no name"},
		{"a.csv", "```\nslot,value\n```\n", "Markdown fence"},
		{"a.gram", "#ABNF 1.0;\n", "ABNF"},
		{"a.yml", "slots:\n  a: [\n", "a.yml: this is not YAML: line"},
		{"a.yml", "version: '3.1'\nslots: [a]\n", "a.yml:2: `slots` must be a mapping"},
		{"a.yml", "nlu:\n- lookup: a\n  examples:\n  - b\n", "write `examples: |`"},
		{"a.yml", "nlu: []\n---\nslots: {}\n", "only one YAML document"},
		{"a.yml", laughs, "aliases stand for more"},
		{"a.yml", "slots: &a [*a]\n", "nests more than 100"},
		{"a.grxml", "<grammar>\n<rule></grammar>", "a.grxml:2: "},
		{"a.grxml", `<!DOCTYPE grammar [<!ENTITY e "b">]><grammar>&e;</grammar>`, "invalid character entity"},
		{"a.grxml", "<grammar>" + strings.Repeat("<item>", 200), "nests more than 100"},
		{"a.grxml", "<grammar><rule id='a'><one-of><item>" + optional + "</item></one-of></rule></grammar>", "more than 1000 phrases"},
		{"a.csv", "slot,value\ndrink,mat\xe9\n", "a.csv:2: this is not UTF-8"},
		{"a.csv", "slot,value\n\ndrink,\"assam\ndrink,sencha\n", "a.csv:3: a quoted cell is not closed"},
		{"a.csv", "slot,value\ndrink,milk, warm\n", "a.csv:2: the row has more cells"},
		{"a.csv", "slot,value,calls\ndrink,assam,many\n", "calls must be a whole number"},
		{"a.csv", "kind,item\ndrink,assam\ndrink,sencha\n", "head them slot and value"},
		{"a.csv", "Values,\ndrink,cup\nassam,\n", "a.csv:2: the row has more cells"},
		{"a.csv", "Tea,,Extras\ndrink,cup,milk\nassam,small,oat\n", "delete the first row if that only groups the columns"},
		{"a.yml", "slots:\n\ta: {}\n", "line 2 is indented with a tab"},
		{"a.yml", "version:\u00a0'3.1'\nslots: {}\n", "line 1 has a no-break space"},
		{"a.jsonl", "{\"text\": \"a\"}\n{\"text\": \"b\"}\n", "this is JSON Lines"},
		{"a.zip", "PK\x03\x04 cut short", "a.zip is damaged"},
	} {
		_, err := botfile.Read(saved(t, c.file, c.text))
		wantError(t, err, c.want)
	}
	_, err := botfile.Read(zipped(t, fstest.MapFS{"[Content_Types].xml": {}}))
	wantError(t, err, "save its sheet as CSV")
	_, err = botfile.Read("testdata/rasa", t.TempDir())
	wantError(t, err, "holds no ontology")
}

func TestLargeFilesAreRefusedUnread(t *testing.T) {
	head := `{"informable": {"drink": [` + strings.Repeat(" ", 1<<17)
	path := saved(t, "big.json", head)
	check(t, os.Truncate(path, 1<<40))
	_, err := botfile.Read(path)
	wantError(t, err, "larger than 64 MiB")

	var packed bytes.Buffer
	w := zip.NewWriter(&packed)
	member, err := w.CreateRaw(&zip.FileHeader{Name: "big.json", CompressedSize64: uint64(len(head)), UncompressedSize64: 1 << 31})
	check(t, err)
	_, err = member.Write([]byte(head))
	check(t, err)
	check(t, w.Close())
	_, err = botfile.Read(saved(t, "bomb.zip", packed.String()))
	wantError(t, err, "larger than 64 MiB")

	project := fixture(t, "rasa")
	check(t, os.WriteFile(filepath.Join(project, "log.json"), nil, 0o644))
	check(t, os.Truncate(filepath.Join(project, "log.json"), 1<<40))
	same(t, read(t, project), read(t, "testdata/rasa"))
}
