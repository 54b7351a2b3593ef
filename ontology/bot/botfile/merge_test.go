package botfile_test

import (
	"archive/zip"
	"errors"
	"flag"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"slotd/ontology/bot"
	"slotd/ontology/bot/botfile"
)

var update = flag.Bool("update", false, "rewrite the diffs in testdata")

// everyKind has a new value, a new synonym, a new list, a new built-in slot and an example.
func everyKind() bot.Ontology {
	o := ontology(
		list("drink", "assam=breakfast", "earl grey=lady grey", "oolong=wulong", "maté"),
		list("milk type", "oat", "none=black"),
		bot.Slot{Name: "day", Type: bot.Date, Informable: true},
	)
	o.Examples = []bot.Example{{Text: "wulong on friday", Intent: "nlu_fallback", Spans: []bot.Span{
		{Start: 0, End: 6, Slot: "drink", Value: "oolong"}, {Start: 10, End: 16, Slot: "day", Value: "friday"},
	}}}
	return o
}

func TestMergeGivesTheDiffInTestdata(t *testing.T) {
	for _, name := range fixtures {
		t.Run(name, func(t *testing.T) {
			golden, dir := filepath.Join("testdata", name+".diff"), fixture(t, name)
			before := contents(t, os.DirFS(dir))
			p := plan(t, everyKind(), dir)
			same(t, contents(t, os.DirFS(dir)), before)
			got := strings.ReplaceAll(p.Diff()+"\n"+strings.Join(append(losses(p), p.Notes...), "\n")+"\n", dir+"/", "")
			if *update {
				check(t, os.WriteFile(golden, []byte(got), 0o644))
			}
			same(t, got, textOf(t, golden))

			check(t, p.Write(false))
			same(t, plan(t, everyKind(), dir).Diff(), "")
			same(t, plan(t, read(t, dir), dir).Diff(), "")
		})
	}
}

func TestMergeKeepsTheWayAFileIsSaved(t *testing.T) {
	for _, name := range fixtures {
		clean, original := fixture(t, name), contents(t, os.DirFS(filepath.Join("testdata", name)))
		merge(t, everyKind(), clean)
		for way, save := range savings {
			t.Run(name+"/"+way, func(t *testing.T) {
				files := map[string]string{}
				for file, text := range original {
					files[file] = save(text)
				}
				dir := folderOf(t, files)
				same(t, read(t, dir), read(t, filepath.Join("testdata", name)))
				merge(t, everyKind(), dir)
				for file := range original {
					same(t, textOf(t, filepath.Join(dir, file)), save(textOf(t, filepath.Join(clean, file))))
				}
			})
		}
	}
}

func TestMergeIntoAZipIsTheSameAsIntoItsFolder(t *testing.T) {
	for _, name := range []string{"lex", "dialogflow-es"} {
		dir := fixture(t, name)
		path := zipped(t, os.DirFS(dir))
		before := textOf(t, path)
		merge(t, read(t, path), path)
		same(t, textOf(t, path), before)

		merge(t, everyKind(), dir)
		merge(t, everyKind(), path)
		archive, err := zip.OpenReader(path)
		check(t, err)
		same(t, contents(t, archive), contents(t, os.DirFS(dir)))
		check(t, archive.Close())
	}
}

func TestMergeFollowsTheFilesOwnStyle(t *testing.T) {
	const (
		categorical = "slots:\n  drink:\n    type: categorical\n    values:"
		lookup      = "- lookup: drink\n  examples: |\n    - oolong"
	)
	for _, c := range []struct{ file, before, after string }{
		{"d.yml", categorical + " [é, 'assam'] # teas\n", categorical + " [é, 'assam', oolong] # teas\n"},
		{"d.yml", categorical + " ['it''s']\n", categorical + " [oolong, 'it''s']\n"},
		{"d.yml", categorical + " [] # none\n", categorical + " # none\n      - oolong\n"},
		{"d.yml", categorical + "\n    - a\n\n    # more\n    mappings: []", categorical + "\n    - a\n    - oolong\n\n    # more\n    mappings: []"},
		{"n.yml", "nlu:\n- lookup: drink\n  examples: '- a'\n# end", "nlu:\n- lookup: drink\n  examples: '- a'\n" + lookup + "\n# end"},
		{"n.yml", "nlu:\n- lookup: drink\n  examples: &a |\n    - a\n", "nlu:\n- lookup: drink\n  examples: &a |\n    - a\n" + lookup + "\n"},
		{"n.yml", "nlu:\n- examples: |-\n\n   - a\n   # b\n\n  lookup: drink\n", "nlu:\n- examples: |-\n\n   - a\n   # b\n   - oolong\n\n  lookup: drink\n"},
		{"o.json", `{"informable":{"drink":[]}}`, `{"informable":{"drink":["oolong"]}}`},
		{"o.json", `{"informable": {"a.b": ["x"], "drink": ["z"]}}`, `{"informable": {"a.b": ["x"], "drink": ["z", "oolong"]}}`},
		{"o.csv", "cup,drink,milk\nsmall,\"\",oat\n", "cup,drink,milk\nsmall,oolong,oat\n"},
		{"o.csv", "cup\nsmall\nlarge\n", "cup,drink\nsmall,oolong\nlarge\n"},
		{"drink.csv", "a,a\n", "a,a\noolong,oolong\n"},
		{
			"g.grxml", `<s:grammar xmlns:s="u"><s:rule id="drink"><s:one-of><s:item>a</s:item></s:one-of></s:rule></s:grammar>`,
			`<s:grammar xmlns:s="u"><s:rule id="drink"><s:one-of><s:item>a</s:item><s:item>oolong</s:item></s:one-of></s:rule></s:grammar>`,
		},
	} {
		path := saved(t, c.file, c.before)
		merge(t, ontology(list("Drink", "oolong")), path)
		same(t, strings.Replace(textOf(t, path), "Drink", "drink", 1), c.after)
	}
}

func TestTheDiffOfManyAdditionsHasNothingElse(t *testing.T) {
	numbered := func(from, to int) bot.Ontology {
		s := list("drink")
		for i := from; i < to; i++ {
			s.Values = append(s.Values, bot.Value{Text: fmt.Sprint("v", i), Synonyms: []string{fmt.Sprint("s", i)}})
		}
		return ontology(s)
	}
	path, _ := export(t, numbered(0, 200), "rasa")
	lines := changedLines(plan(t, numbered(200, 400), path))
	same(t, len(lines), 200*5) // two in the lookup table, and three for the synonym
	same(t, slices.IndexFunc(lines, func(line string) bool { return line[0] == '-' }), -1)
}

func TestALoneFileGainsNoNeighboursButRasasData(t *testing.T) {
	path := filepath.Join(fixture(t, "lex"), "Tea/BotLocales/en_GB/SlotTypes/drink/SlotType.json")
	p := plan(t, ontology(list("milk", "oat")), path)
	same(t, losses(p), []string{"slot milk"})
	same(t, p.Diff(), "")

	path = saved(t, "domain.yml", "version: '2.0'\nslots:\n  drink:\n    type: text\n")
	merge(t, ontology(list("drink", "oolong")), path)
	same(t, textOf(t, filepath.Join(filepath.Dir(path), "data/nlu.yml")), "version: \"2.0\"\n\nnlu:\n  - lookup: drink\n    examples: |\n      - oolong\n")
	same(t, plan(t, ontology(list("drink", "oolong")), path).Diff(), "")
}

func TestANewFileNeverReplacesOneThatHoldsSomethingElse(t *testing.T) {
	for _, other := range []string{"# to do\n", "version: '3.1'\nstories: []\n"} {
		dir := folderOf(t, map[string]string{"domain.yml": "slots:\n  drink: {type: text}\n", "data/nlu.yml": other})
		merge(t, ontology(list("drink", "oolong")), dir)
		same(t, textOf(t, filepath.Join(dir, "data/nlu.yml")), other)
		same(t, brief(read(t, dir)), []string{"drink: oolong"})
	}

	b, err := botfile.Open(folderOf(t, map[string]string{
		"agent.json": `{"language": "en", "defaultTimezone": "UTC"}`, "entities/milk.json": `{"draft": true}`,
	}))
	check(t, err)
	_, err = b.Merge(ontology(list("milk", "oat")), "")
	wantError(t, err, "milk.json is in the way")
}

func TestARasaDomainInAFolderFindsTheProjectsData(t *testing.T) {
	dir := folderOf(t, map[string]string{
		"domain/slots.yml": "slots:\n  drink: {type: text}\n", "data/teas.yml": "nlu:\n- lookup: drink\n  examples: |\n    - assam\n",
	})
	merge(t, ontology(list("drink", "oolong")), filepath.Join(dir, "domain"))
	same(t, brief(read(t, filepath.Join(dir, "domain/slots.yml"))), []string{"drink: assam, oolong"})
	same(t, len(contents(t, os.DirFS(dir))), 2)
}

func TestMergeRefusesWhatItCannotSplice(t *testing.T) {
	for text, want := range map[string]string{
		"nlu: [{lookup: cup, examples: '- a'}]\n":                "written in brackets",
		"nlu:\n- lookup: cup\n  examples: \"- a\\n\nstill b\"\n": "would not read back",
	} {
		b, err := botfile.Open(saved(t, "nlu.yml", text))
		check(t, err)
		_, err = b.Merge(ontology(list("drink", "oolong")), "")
		wantError(t, err, want)
	}
}

func TestAKnownSlotCanBecomeOneThatCallersAskFor(t *testing.T) {
	for _, format := range []string{"dstc", "csv", "json"} {
		path, _ := export(t, ontology(list("drink", "assam")), format)
		merge(t, ontology(bot.Slot{Name: "drink", Requestable: true}), path)
		same(t, brief(read(t, path)), []string{"drink?: assam"})
	}
	same(t, losses(plan(t, ontology(bot.Slot{Name: "drink", Requestable: true}), "testdata/rasa")), []string{"mark requestable"})
}

func TestASynonymNeverTakesAnotherValuesPhrase(t *testing.T) {
	same(t, losses(plan(t, ontology(list("drink", "assam=small=earl grey=strong")), "testdata/rasa")), []string{"synonym small", "synonym earl grey"})
	same(t, losses(plan(t, ontology(list("drink", "assam=earl grey")), "testdata/lex")), []string{"synonym earl grey"})
}

func TestALexTypeThatWouldNotResolveASynonymIsPointedOut(t *testing.T) {
	for strategy, notes := range map[string]int{"ORIGINAL_VALUE": 1, "OriginalValue": 1, "TOP_RESOLUTION": 0} {
		path := saved(t, "SlotType.json", fmt.Sprintf(`{"name": "drink", "valueSelectionSetting": {"resolutionStrategy": %q}}`, strategy))
		same(t, len(plan(t, ontology(list("drink", "assam=black")), path).Notes), notes)
		same(t, len(plan(t, ontology(list("drink", "assam")), path).Notes), 0)
	}
}

func TestWriteKeepsModesAndLinks(t *testing.T) {
	target := filepath.Join(fixture(t, "dstc"), "tea.json")
	check(t, os.Chmod(target, 0o640))
	link := filepath.Join(t.TempDir(), "link.json")
	check(t, os.Symlink(target, link))
	merge(t, ontology(list("drink", "oolong")), link)
	same(t, brief(read(t, target))[0], "drink?: assam, earl grey, lapsang, oolong, sencha")
	info, err := os.Stat(target)
	check(t, err)
	same(t, info.Mode(), 0o640)
	same(t, len(contents(t, os.DirFS(filepath.Dir(target)))), 1)
}

func TestWriteChangesNothingIfOneFileHasChanged(t *testing.T) {
	dir := fixture(t, "rasa")
	p := plan(t, everyKind(), dir)
	domain := filepath.Join(dir, "domain.yml")
	check(t, os.WriteFile(domain, []byte(textOf(t, domain)+"# edited\n"), 0o644))
	before := contents(t, os.DirFS(dir))
	wantError(t, p.Write(true), "domain.yml has changed since it was read")
	same(t, contents(t, os.DirFS(dir)), before)
}

func TestExportReplacesAFileOnlyWhenAsked(t *testing.T) {
	dir := fixture(t, "rasa")
	before := contents(t, os.DirFS(dir))
	p, err := botfile.Export(everyKind(), "rasa", dir)
	check(t, err)
	if err := p.Write(false); !errors.Is(err, fs.ErrExist) {
		t.Errorf("got %v", err)
	}
	same(t, contents(t, os.DirFS(dir)), before)
	check(t, p.Write(true))
	check(t, p.Write(false)) // the files are the same now
	same(t, textOf(t, filepath.Join(dir, "config.yml")), before["config.yml"])
	same(t, brief(read(t, dir))[1], "milk_type: oat, none=black")
}
