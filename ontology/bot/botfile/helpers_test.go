package botfile_test

import (
	"archive/zip"
	"bytes"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"slotd/ontology/bot"
	"slotd/ontology/bot/botfile"
)

// fixtures are the folders in testdata. Each is a tea shop's bot, with a slot called drink.
var fixtures = []string{"rasa", "lex", "dialogflow-es", "dialogflow-cx", "srgs", "dstc", "json", "csv", "wide"}

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func same[T any](t testing.TB, got, want T) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("(-want +got)\n%s", diff)
	}
}

func wantError(t testing.TB, err error, message string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), message) {
		t.Errorf("got the error %v, want %q", err, message)
	}
}

// copyOf gives a folder that a test may change.
func copyOf(t testing.TB, folder string) string {
	t.Helper()
	dir := t.TempDir()
	check(t, os.CopyFS(dir, os.DirFS(folder)))
	return dir
}

func fixture(t testing.TB, name string) string { return copyOf(t, filepath.Join("testdata", name)) }

// saved writes a file in a folder of its own, and gives its path.
func saved(t testing.TB, name, text string) string {
	t.Helper()
	return filepath.Join(folderOf(t, map[string]string{name: text}), name)
}

func textOf(t testing.TB, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	check(t, err)
	return string(data)
}

// contents gives every file in a tree.
func contents(t testing.TB, tree fs.FS) map[string]string {
	t.Helper()
	files := map[string]string{}
	check(t, fs.WalkDir(tree, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		data, err := fs.ReadFile(tree, name)
		files[name] = string(data)
		return err
	}))
	return files
}

func zipped(t testing.TB, tree fs.FS) string {
	t.Helper()
	var packed bytes.Buffer
	w := zip.NewWriter(&packed)
	check(t, w.AddFS(tree))
	check(t, w.Close())
	return saved(t, "bot.zip", packed.String())
}

func read(t testing.TB, paths ...string) bot.Ontology {
	t.Helper()
	o, err := botfile.Read(paths...)
	check(t, err)
	return o
}

func plan(t testing.TB, additions bot.Ontology, paths ...string) *botfile.Plan {
	t.Helper()
	b, err := botfile.Open(paths...)
	check(t, err)
	p, err := b.Merge(additions, "")
	check(t, err)
	return p
}

func merge(t testing.TB, additions bot.Ontology, paths ...string) *botfile.Plan {
	t.Helper()
	p := plan(t, additions, paths...)
	check(t, p.Write(false))
	return p
}

// export writes a fresh export, and gives its path.
func export(t testing.TB, o bot.Ontology, format string) (string, *botfile.Plan) {
	t.Helper()
	path := filepath.Join(t.TempDir(), "export")
	if format == "csv" {
		path += ".csv"
	}
	p, err := botfile.Export(o, format, path)
	check(t, err)
	check(t, p.Write(false))
	return path, p
}

// list makes a slot from values such as "earl grey=bergamot=grey".
func list(name string, values ...string) bot.Slot {
	s := bot.Slot{Name: name, Informable: true}
	for _, v := range values {
		phrases := strings.Split(v, "=")
		s.Values = append(s.Values, bot.Value{Text: phrases[0], Synonyms: phrases[1:]})
	}
	return s
}

func ontology(slots ...bot.Slot) bot.Ontology { return bot.Ontology{Slots: slots} }

// brief gives each slot as "name/alias<type builtin>?: value=synonym, value", with ? if callers ask for it.
func brief(o bot.Ontology) (slots []string) {
	for _, s := range o.Slots {
		line := strings.Join(append([]string{s.Name}, s.Aliases...), "/")
		if s.Type != "" || s.Builtin != "" {
			line += "<" + strings.TrimSpace(string(s.Type)+" "+s.Builtin) + ">"
		}
		if s.Requestable {
			line += "?"
		}
		var values []string
		for _, v := range s.Values {
			values = append(values, strings.Join(append([]string{v.Text}, v.Synonyms...), "="))
		}
		slots = append(slots, strings.TrimSuffix(line+": "+strings.Join(values, ", "), ": "))
	}
	return slots
}

// losses gives each as "part text", with ">" and what it became.
func losses(p *botfile.Plan) (all []string) {
	for _, l := range p.Losses {
		if l.Part == "slot" {
			l.Text = l.Slot
		}
		all = append(all, strings.TrimSuffix(fmt.Sprintf("%s %s>%s", l.Part, l.Text, l.Became), ">"))
	}
	return all
}

// changedLines gives the lines that a diff adds and removes, without their indentation.
func changedLines(p *botfile.Plan) (lines []string) {
	for line := range strings.Lines(p.Diff()) {
		if strings.IndexAny(line, "+-") == 0 && !strings.HasPrefix(line, "+++ ") && !strings.HasPrefix(line, "--- ") {
			lines = append(lines, line[:1]+strings.TrimSpace(line[1:]))
		}
	}
	return lines
}

// folderOf writes files, by their paths, in a new folder.
func folderOf(t testing.TB, files map[string]string) string {
	t.Helper()
	dir := t.TempDir()
	for file, text := range files {
		check(t, os.MkdirAll(filepath.Dir(filepath.Join(dir, file)), 0o755))
		check(t, os.WriteFile(filepath.Join(dir, file), []byte(text), 0o644))
	}
	return dir
}
