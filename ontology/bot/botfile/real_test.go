package botfile_test

import (
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/santhosh-tekuri/jsonschema/v6"

	"slotd/internal/shared"
	"slotd/ontology/bot"
	"slotd/ontology/bot/botfile"
)

// samples are real files, each with a slot, how many values that has, and the lines that adding "moss" changes.
var samples = []struct {
	path, slot string
	values     int
	diff       []string
}{
	{"dstc2-pydial/ontology_dstc2.json", "food", 91, []string{`+"moss",`}},
	{"dstc2-pydial/CamRestaurants-rules.json", "food", 91, []string{`+"moss",`}},
	{"rasa/example-lookup.yml", "plates", 5, []string{"+- moss"}},
	{"rasa/example-domain.yml", "cuisine", 0, []string{`+version: "3.0"`, "+", "+nlu:", "+- lookup: cuisine", "+examples: |", "+- moss"}},
	{"lex-v2", "CustomerName", 12, []string{"+},", "+{", `+"synonyms": null,`, `+"sampleValue": {`, `+"value": "moss"`, "+}"}},
	{"dialogflow-es", "unit", 2, []string{"+},", "+{", `+"value": "moss",`, `+"synonyms": [`, `+"moss"`, "+]"}},
	{"dialogflow-cx", "size", 3, []string{"+}, {", `+"value": "moss",`, `+"synonyms": [ "moss" ],`, `+"languageCode": "en"`}},
	{"srgs/pizza.srgs", "topping", 3, []string{`+<item>moss<tag>out = "moss";</tag></item>`}},
}

// sample gives a copy of a real sample, and the folder that holds it.
func sample(t *testing.T, path string) (copied, folder string) {
	t.Helper()
	top, rest, _ := strings.Cut(path, "/")
	folder = copyOf(t, shared.Path(t, "formats/"+top))
	return filepath.Join(folder, rest), folder
}

func TestRealSamplesChangeOnlyByWhatIsAdded(t *testing.T) {
	for _, s := range samples {
		t.Run(s.path, func(t *testing.T) {
			path, folder := sample(t, s.path)
			values := func() int {
				for _, slot := range read(t, path).Slots {
					if slot.Name == s.slot {
						return len(slot.Values)
					}
				}
				return -1
			}
			same(t, values(), s.values)
			before := contents(t, os.DirFS(folder))
			same(t, len(merge(t, read(t, path), path).Changes), 0)
			same(t, contents(t, os.DirFS(folder)), before)

			p := merge(t, ontology(list(s.slot, "moss")), path)
			same(t, changedLines(p), s.diff)
			same(t, losses(p), nil)
			same(t, values(), s.values+1)
			for name, after := range contents(t, os.DirFS(folder)) {
				if old := before[name]; !isOneInsertion(old, after) {
					t.Errorf("%s lost bytes", name)
				}
			}
		})
	}
}

func isOneInsertion(before, after string) bool {
	common := 0
	for common < min(len(before), len(after)) && before[common] == after[common] {
		common++
	}
	return strings.HasSuffix(after[common:], before[common:])
}

func TestRealSamplesGoThroughEveryFormat(t *testing.T) {
	ontologies := map[string]bot.Ontology{"hostile": hostileOntology(), "shop": shop(), "examples": everyKind()}
	for _, s := range samples {
		path, _ := sample(t, s.path)
		ontologies[s.path] = read(t, path)
	}
	for _, format := range botfile.Formats() {
		t.Run(format, func(t *testing.T) {
			t.Parallel()
			var paths []string
			for _, o := range ontologies {
				path, p := export(t, o, format)
				accountFor(t, o, bot.Ontology{}, read(t, path), p)
				paths = append(paths, path)
			}
			if validate := validators[format]; validate != nil {
				validate(t, paths)
			}
		})
	}
}

func TestRealSchemasAcceptMerges(t *testing.T) {
	for format, path := range map[string]string{"rasa": "rasa/example-domain.yml", "srgs": "srgs/pizza.srgs", "lex": "lex-v2"} {
		t.Run(format, func(t *testing.T) {
			t.Parallel()
			path, folder := sample(t, path)
			merge(t, everyKind(), path)
			merge(t, hostileOntology(), path)
			if format == "rasa" {
				check(t, os.Rename(path, filepath.Join(folder, "domain.yml")))
				path = folder
			}
			validators[format](t, []string{path})
		})
	}
}

// validators check exports against the schemas that their formats have.
var validators = map[string]func(*testing.T, []string){"rasa": validateRasa, "srgs": validateSRGS, "lex": validateLex}

func run(t *testing.T, command *exec.Cmd) {
	t.Helper()
	if output, err := command.CombinedOutput(); err != nil {
		t.Errorf("%s: %v\n%s", command, err, output)
	}
}

func validateRasa(t *testing.T, folders []string) {
	// The schema of responses calls a function of Rasa's own.
	extension := saved(t, "keys.py", "def require_response_keys(responses, rule, path):\n    return all('text' in r or 'custom' in r for r in responses)\n")
	for _, folder := range folders {
		for file, schema := range map[string]string{"domain.yml": "domain", "data/nlu.yml": "nlu"} {
			run(t, exec.Command("pykwalify", "-e", extension, "-d", filepath.Join(folder, file),
				"-s", shared.Path(t, "formats/rasa/schema-"+schema+".yml"), "-s", shared.Path(t, "formats/rasa/schema-responses.yml")))
		}
	}
}

func validateSRGS(t *testing.T, files []string) {
	// The schema imports xml:lang and xml:base from w3.org. A catalogue gives it these in their place.
	attributes := saved(t, "xml.xsd", `<schema xmlns="http://www.w3.org/2001/XMLSchema" targetNamespace="http://www.w3.org/XML/1998/namespace">
		<attribute name="lang" type="language"/><attribute name="base" type="anyURI"/></schema>`)
	catalogue := saved(t, "catalogue.xml", `<catalog xmlns="urn:oasis:names:tc:entity:xmlns:xml:catalog">
		<uri name="http://www.w3.org/2001/xml.xsd" uri="file://`+attributes+`"/></catalog>`)
	command := exec.Command("xmllint", append([]string{"--noout", "--nonet", "--schema", shared.Path(t, "formats/srgs/grammar.xsd")}, files...)...)
	command.Env = append(os.Environ(), "XML_CATALOG_FILES="+catalogue)
	run(t, command)
}

// validateLex checks each slot type and slot against CloudFormation's schema, which has the
// same fields with capitals, no identifiers and no nulls.
func validateLex(t *testing.T, folders []string) {
	compiler, checked := jsonschema.NewCompiler(), 0
	for _, folder := range folders {
		for name, text := range contents(t, os.DirFS(folder)) {
			definition := strings.TrimSuffix(filepath.Base(name), ".json")
			if definition != "SlotType" && definition != "Slot" {
				continue
			}
			schema, err := compiler.Compile(shared.Path(t, "formats/lex-v2/cloudformation-schema-aws-lex-bot.json") + "#/definitions/" + definition)
			check(t, err)
			var file map[string]any
			check(t, json.Unmarshal([]byte(text), &file))
			id, err := compiler.Compile(shared.Path(t, "formats/lex-v2/cloudformation-schema-aws-lex-bot.json") + "#/definitions/Id")
			check(t, err)
			check(t, id.Validate(file["identifier"]))
			delete(file, "identifier")
			check(t, schema.Validate(asCloudFormation(file)))
			checked++
		}
	}
	if checked == 0 {
		t.Error("there was nothing to check")
	}
}

func asCloudFormation(value any) any {
	switch value := value.(type) {
	case []any:
		for i, item := range value {
			value[i] = asCloudFormation(item)
		}
	case map[string]any:
		renamed := map[string]any{}
		for key, field := range value {
			if field != nil {
				renamed[strings.ToUpper(key[:1])+key[1:]] = asCloudFormation(field)
			}
		}
		return renamed
	}
	return value
}
