package codec

import (
	"encoding/json"
	"errors"
	"slices"
	"strings"

	"github.com/tidwall/gjson"
	"github.com/tidwall/pretty"

	"slotd/internal/inert"
	"slotd/ontology/bot"
)

// JSON gives the file's outermost value, with offsets. It is lenient: Decode finds the faults.
func (f *File) JSON() gjson.Result {
	if !f.StartsWith("{[") {
		return gjson.Result{}
	}
	return gjson.Parse(strings.TrimRight(f.Text, " \t\r\n"))
}

// HasKeys reports whether the file is a JSON object with all of these paths.
func (f *File) HasKeys(paths ...string) bool {
	root := f.JSON()
	return root.IsObject() && !slices.ContainsFunc(paths, func(path string) bool { return !root.Get(path).Exists() })
}

// Decode reads a file of JSON. Its errors name the line.
func (f *File) Decode[T any]() (value T, err error) {
	var (
		syntax    *json.SyntaxError
		wrongType *json.UnmarshalTypeError
	)
	switch err = json.Unmarshal([]byte(f.Text), &value); {
	case errors.As(err, &syntax):
		err = f.Errorf(int(syntax.Offset)-1, "this is not JSON: %w", err)
	case errors.As(err, &wrongType):
		err = f.Errorf(int(wrongType.Offset)-1, "a JSON %s does not belong at %q", wrongType.Value, wrongType.Field)
	case err != nil:
		err = f.Errorf(0, "%w", err)
	}
	return value, err
}

// Compact gives a value as JSON on one line, with nothing in it that could steer a terminal.
func Compact[T any](value T) string {
	text, err := inert.JSON(value)
	if err != nil {
		panic(err) // the formats' types hold only text, numbers and booleans
	}
	return text
}

// Indented gives the text of a JSON file with one item to a line.
func Indented(compact string) string {
	return string(pretty.PrettyOptions([]byte(compact), &pretty.Options{Indent: "  "}))
}

// Items gives the values in a JSON array or object, with their offsets.
func Items(container gjson.Result) (items []gjson.Result) {
	if container.Type == gjson.JSON {
		container.ForEach(func(_, value gjson.Result) bool {
			items = append(items, value)
			return true
		})
	}
	return items
}

// A Member is a key and its value, as compact JSON.
type Member struct{ Key, Value string }

// AppendAt adds items to the array at an object's key. The key may be null or missing.
func (f *File) AppendAt[T any](object gjson.Result, key string, items ...T) {
	switch array := object.Get(gjson.Escape(key)); {
	case len(items) == 0:
	case array.IsArray():
		f.Append(array, items...)
	case array.Exists():
		f.Replace(array.Index, array.Index+len(array.Raw), f.layOut(Compact(items), object, array.Index))
	default:
		f.AddMembers(object, Member{key, Compact(items)})
	}
}

// Append adds items to an array, laid out like those that it has. A sorted array of strings stays sorted.
func (f *File) Append[T any](array gjson.Result, items ...T) {
	present := Items(array)
	byText := func(a, b gjson.Result) int { return strings.Compare(Key(a.Str), Key(b.Str)) }
	const fewestSorted = 4 // fewer may be in order by chance
	sorted := len(present) >= fewestSorted && present[0].Type == gjson.String && slices.IsSortedFunc(present, byText)
	members := make([]Member, len(items))
	for i, item := range items {
		members[i].Value = Compact(item)
	}
	if sorted {
		slices.SortFunc(members, func(a, b Member) int { return byText(gjson.Parse(a.Value), gjson.Parse(b.Value)) })
		separator := "," + f.BlankBefore(present[1].Index)
		for ; len(members) > 0; members = members[1:] {
			at, _ := slices.BinarySearchFunc(present, gjson.Parse(members[0].Value), byText)
			if at == len(present) {
				break
			}
			f.Insert(present[at].Index, members[0].Value+separator)
		}
	}
	f.AddMembers(array, members...)
}

// AddMembers adds to the end of an object or, with no keys, an array. An empty one can be added to only once.
func (f *File) AddMembers(container gjson.Result, members ...Member) {
	if len(members) == 0 || container.Type != gjson.JSON {
		return
	}
	var last gjson.Result
	start := 0 // of the last member, with its key
	container.ForEach(func(key, value gjson.Result) bool {
		if last, start = value, value.Index; container.IsObject() {
			start = key.Index
		}
		return true
	})
	colon := ":"
	if strings.Contains(f.Text, `": `) {
		colon = ": "
	}
	texts := make([]string, len(members))
	for i, m := range members {
		if container.IsObject() {
			texts[i] = Compact(m.Key) + colon
		}
	}
	if !last.Exists() {
		for i, m := range members {
			texts[i] += m.Value
		}
		filled := container.Raw[:1] + strings.Join(texts, ",") + container.Raw[len(container.Raw)-1:]
		f.Replace(container.Index, container.Index+len(container.Raw), f.layOut(filled, f.JSON(), container.Index))
		return
	}
	model, end := container, last.Index+len(last.Raw)
	if last.Type == gjson.JSON && len(last.Raw) > len("[]") {
		model = last
	}
	separator := "," + f.BlankBefore(start)
	if separator == "," && colon == ": " {
		separator = ", "
	}
	for i, m := range members {
		f.Insert(end, separator+texts[i]+f.layOut(m.Value, model, end-1))
	}
}

// layOut spaces compact JSON as a model in the file is spaced, to start on the line that holds an offset.
func (f *File) layOut(compact string, model gjson.Result, at int) string {
	if !strings.ContainsAny(compact[:1], "{[") {
		return compact
	}
	_, below, multiline := strings.Cut(model.Raw, "\n")
	if !multiline && len(model.Raw) > len("[]") {
		if !strings.Contains(model.Raw, `": `) && !strings.Contains(model.Raw, `", `) {
			return compact
		}
		// No string holds a raw line ending, so each one is pretty's own.
		spread := strings.TrimSpace(string(pretty.PrettyOptions([]byte(compact), &pretty.Options{})))
		return strings.NewReplacer(",\n", ", ", "\n", "").Replace(spread)
	}
	inner := below[:len(below)-len(strings.TrimLeft(below, " \t"))]
	options := pretty.Options{Prefix: f.Indent(at), Indent: strings.TrimPrefix(inner, f.Indent(model.Index))}
	if options.Indent == "" {
		options.Indent = "  "
	}
	spread := strings.TrimSpace(string(pretty.PrettyOptions([]byte(compact), &options)))
	for _, padding := range []string{"", " "} {
		if strings.Contains(model.Raw[:min(len(model.Raw), 1000)], "["+padding+`"`) {
			return joinStringArrays(spread, padding)
		}
	}
	return spread
}

// joinStringArrays puts each array of strings on one line, with padding inside its brackets.
func joinStringArrays(spread, padding string) string {
	var out strings.Builder
	previous, joining := "", false
	for line := range strings.SplitSeq(spread, "\n") {
		switch item := strings.TrimSpace(line); {
		case strings.HasSuffix(previous, "[") && item[0] == '"', joining && item[0] == ']':
			joining = !joining
			out.WriteString(padding + item)
		case joining:
			out.WriteString(" " + item)
		default:
			out.WriteString("\n" + line)
		}
		previous = line
	}
	return out.String()[1:]
}

// ExtendEach calls extend for the first item of an array that stands for each of the values. The item's text is at path.
func ExtendEach(array gjson.Result, path string, values []bot.Value, extend func(item gjson.Result, synonyms []string)) {
	waiting := map[string][]string{}
	for _, v := range values {
		waiting[Key(v.Text)] = append(waiting[Key(v.Text)], v.Synonyms...)
	}
	for _, item := range Items(array) {
		if key := Key(item.Get(path).String()); waiting[key] != nil {
			extend(item, waiting[key])
			delete(waiting, key)
		}
	}
}
