package ontology

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"slotd/ingest/scrub"
	"slotd/model"
	"slotd/ontology/bot"
	"slotd/speech"
)

// longestName is in bytes, for a slot's name and for a value.
const longestName = 200

// A Request asks for a decision. Slots go by name or id.
//
//	import   Baseline
//	accept   Slot, and Values or synonyms; with none, the slot and all that is proposed in it
//	reject   as accept
//	rename   Slot, Name
//	merge    Slot, To
//	split    Slot, Name of the new slot, Values
//	move     Slot, To, Values
//	synonym  Slot, Name of the value, Values that mean the same
//	add      Slot, Values; or Name of a new slot, Values
//	mark     Slot, Sensitive
//	undo     Number; 0 is the last decision that stands
type Request struct {
	Action    Action        `json:"action"`
	Slot      string        `json:"slot,omitempty"`
	To        string        `json:"to,omitempty"`
	Name      string        `json:"name,omitempty"`
	Values    []string      `json:"values,omitempty"`
	Sensitive bool          `json:"sensitive,omitempty"`
	Number    int           `json:"number,omitempty"`
	Baseline  *bot.Ontology `json:"baseline,omitempty"`
}

// Decide checks a request against the catalog, and gives the decision to add to its book.
func (c *Catalog) Decide(r Request, at time.Time) (Decision, error) {
	d := &decider{Catalog: c, Number: len(c.book) + 1, Time: at.UTC(), Action: r.Action}
	err := d.decide(r)
	return d.Decision, err
}

// A decider is a decision being made.
type decider struct {
	*Catalog
	Decision
	slot *slot
}

func (d *decider) decide(r Request) (err error) {
	values, err := cleanValues(r.Values)
	switch {
	case err != nil:
		return err
	case !slices.Contains(actions, r.Action):
		return fmt.Errorf("there is no action %q; the actions are %s", r.Action, actions)
	case r.Action == Import:
		return d.importBaseline(r.Baseline)
	case r.Action == Undo:
		return d.undo(r.Number)
	case len(values) == 0 && slices.Contains([]Action{Split, Move, AddSynonym, Add}, r.Action):
		return fmt.Errorf("%s needs at least one value", r.Action)
	case r.Action == Add && r.Slot == "":
		d.Whole, d.Values = true, values
		d.Slot, err = d.newSlot(r.Name)
		return err
	}
	if d.slot, err = d.find(r.Slot); err != nil {
		return err
	}
	switch d.Slot = d.subject(d.slot); r.Action {
	case Accept, Reject:
		return d.judge(values)
	case Rename:
		return d.rename(r.Name)
	case Merge:
		return d.merge(r.To)
	case Split, Move:
		return d.move(r, values)
	case AddSynonym:
		return d.synonym(r.Name, values)
	case Add:
		d.Values = values
		return d.checkUnknown(values)
	default: // Mark
		d.Sensitive = r.Sensitive
		return nil
	}
}

func cleanValues(typed []string) (values []string, err error) {
	for _, text := range typed {
		value := strings.ToLower(scrub.Text(text))
		if spell(value) == "" || len(value) > longestName {
			return nil, fmt.Errorf("%.40q cannot be a value: it needs a word, and at most %d bytes", value, longestName)
		}
		if hasMask(value) && !hasMask(text) {
			return nil, fmt.Errorf("a long number or an email address cannot be a value, since the calls have only %.40q", value)
		}
		if !slices.Contains(values, value) {
			values = append(values, value)
		}
	}
	return values, nil
}

func hasMask(text string) bool {
	return strings.Contains(text, speech.MaskedNumber) || strings.Contains(text, speech.MaskedEmail)
}

// subject names one of the bot's slots by the id that lasts as long as the bot has it.
func (c *Catalog) subject(s *slot) Subject {
	if s.bot != nil {
		return Subject{botID(s.bot.Name, s.requested), s.bot.Name, s.requested, s.typ}
	}
	return Subject{s.id, c.names[s], s.requested, s.typ}
}

func (d *decider) importBaseline(baseline *bot.Ontology) error {
	if d.Baseline = baseline; baseline == nil || len(baseline.Slots) == 0 {
		return errors.New("the ontology has no slots")
	}
	d.Baseline = &bot.Ontology{Format: baseline.Format, Slots: baseline.Slots} // its examples may be callers' words
	if slices.ContainsFunc(baseline.Slots, func(s bot.Slot) bool { return s.Name == "" }) {
		return errors.New("a slot of the ontology has no name")
	}
	return nil
}

func (d *decider) undo(number int) error {
	for _, standing := range slices.Backward(d.book.Standing()) {
		if number == 0 || standing.Number == number {
			d.Undoes = standing.Number
			return nil
		}
	}
	if number == 0 {
		return errors.New("there is no decision to undo")
	}
	return fmt.Errorf("decision %d does not stand; `slotd decisions` lists those that do", number)
}

// judge accepts or rejects values and synonyms or, given none, the slot with all that is proposed in it.
func (d *decider) judge(values []string) error {
	if len(values) == 0 {
		return d.judgeWhole()
	}
	if d.slot.open() {
		return fmt.Errorf("%s has no list of values; %s the slot itself", d.Slot.Name, d.Action)
	}
	for _, value := range values {
		if synonym, ok := d.saidAs(value); ok {
			d.Synonyms = append(d.Synonyms, synonym)
		} else if value, err := d.counted(value); err != nil {
			return err
		} else {
			d.Values = append(d.Values, value)
		}
	}
	d.spare(d.Values)
	return d.checkUnknown(d.Values)
}

func (d *decider) judgeWhole() error {
	if d.Whole = d.slot.bot == nil; d.slot.open() {
		if !d.Whole {
			return fmt.Errorf("the bot has %s already, with no list of values", d.Slot.Name)
		}
		return nil
	}
	if d.Whole && d.Action == Reject {
		for _, v := range d.values(d.slot).Top(mostRejected) {
			d.Hashes, d.Values = append(d.Hashes, spell(v.Value).hash()), append(d.Values, v.Value)
		}
		d.spare(d.Values)
		d.Values = nil
		return nil
	}
	for value := range d.newValues(d.slot) {
		d.Values = append(d.Values, value)
	}
	for synonym, entry := range d.synonyms(d.slot) {
		wanted := slices.Contains(d.Values, synonym.Value) || approved(d.rulings.valueStatus(d.slot, synonym.Value))
		if wanted && d.proposedSynonym(d.slot, synonym, entry.Use) {
			d.Synonyms = append(d.Synonyms, synonym)
		}
	}
	if d.spare(d.Values); !d.Whole && len(d.Values)+len(d.Synonyms) == 0 {
		return fmt.Errorf("nothing is proposed for %s", d.Slot.Name)
	}
	return nil
}

// mostRejected bounds the values that are rejected with their slot.
const mostRejected = 1000

// spare notes the other slots in which rejected values stand now. Any that they turn up in later is the same mistake again.
func (d *decider) spare(values []string) {
	for _, s := range d.layout.slots {
		if d.Action == Reject && s != d.slot && d.live(s) && slices.ContainsFunc(values, func(v string) bool { return d.values(s).Value(v).Count > 0 }) {
			d.Spared = append(d.Spared, d.subject(s).ID)
		}
	}
}

// saidAs finds the value for which text is another way to say it.
func (d *decider) saidAs(text string) (Synonym, bool) {
	if d.values(d.slot).Value(text).Count == 0 {
		for synonym := range d.synonyms(d.slot) {
			if synonym.Text == plain(text) {
				return synonym, true
			}
		}
		for _, t := range d.rulings.terms[spell(text)] {
			if t.slot == d.slot && t.text == plain(text) && t.text != plain(t.value) {
				return Synonym{t.text, t.value}, true
			}
		}
	}
	return Synonym{}, false
}

// counted gives a value of the slot, as it is counted or listed.
func (d *decider) counted(typed string) (string, error) {
	if d.values(d.slot).Value(typed).Count > 0 {
		return typed, nil
	}
	key := spell(typed)
	if t, ok := d.rulings.term(d.slot, key); ok {
		return t.value, nil
	}
	for value := range d.values(d.slot).All() {
		if spell(value) == key {
			return value, nil
		}
	}
	return "", fmt.Errorf("%s has no value %q; `slotd show %[1]s` lists them, and `slotd add` adds one", d.Slot.Name, typed)
}

func (d *decider) checkUnknown(values []string) error {
	for _, value := range values {
		if d.rulings.valueStatus(d.slot, value) == model.Known {
			return fmt.Errorf("the bot has %q in %s already, and slotd never takes from a bot: change it there, and import it again", value, d.Slot.Name)
		}
	}
	return nil
}

func (d *decider) checkName(name string) error {
	if name == "" || len(name) > longestName || scrub.Text(name) != name || len(nameWords(name)) == 0 {
		return fmt.Errorf("%.40q cannot be a slot's name", name)
	}
	for s, other := range d.names {
		if strings.EqualFold(name, other) && (s != d.slot || d.Action != Rename) && d.live(s) && (!s.requested || s.bot == nil) {
			return fmt.Errorf("there is a slot called %s already; `slotd merge` joins two slots", other)
		}
	}
	return nil
}

func (d *decider) newSlot(name string) (Subject, error) {
	return Subject{ID: fmt.Sprint("d", d.Number), Name: name}, d.checkName(name)
}

func (d *decider) rename(name string) error {
	if d.Name = name; d.slot.bot != nil {
		return fmt.Errorf("%s is the bot's name for it: rename it there, and import it again", d.Slot.Name)
	}
	return d.checkName(name)
}

func (d *decider) other(name string) (*slot, error) {
	to, err := d.find(name)
	switch {
	case err != nil:
		return nil, err
	case to == d.slot:
		return nil, fmt.Errorf("%s and %s are the same slot", d.Slot.Name, name)
	case to.requested != d.slot.requested:
		return nil, fmt.Errorf("callers ask for one of %s and %s, and give the other", d.Slot.Name, d.names[to])
	}
	d.To = d.subject(to)
	return to, nil
}

func (d *decider) merge(into string) error {
	to, err := d.other(into)
	if err == nil && d.slot.bot != nil && to.bot != nil {
		err = fmt.Errorf("%s and %s are both the bot's: merge them there, and import it again", d.Slot.Name, d.To.Name)
	}
	return err
}

func (d *decider) move(r Request, values []string) (err error) {
	if d.slot.requested || d.slot.typ != "" {
		return fmt.Errorf("%s has no list of values to take from", d.Slot.Name)
	}
	if r.Action == Split {
		d.To, err = d.newSlot(r.Name)
	} else {
		_, err = d.other(r.To)
	}
	for i := 0; err == nil && i < len(values); i++ {
		values[i], err = d.counted(values[i])
	}
	if d.Values = values; err != nil {
		return err
	}
	return d.checkUnknown(values)
}

// synonym also accepts the value, since a synonym is of no use without it.
func (d *decider) synonym(typed string, synonyms []string) error {
	value, err := d.counted(strings.ToLower(scrub.Text(typed)))
	if err != nil {
		return err
	}
	if !approved(d.rulings.valueStatus(d.slot, value)) {
		d.Values = []string{value}
	}
	for _, text := range synonyms {
		if plain(text) == plain(value) || d.rulings.synonymStatus(d.slot, plain(text)) == model.Known {
			return fmt.Errorf("%s lists %q already", d.Slot.Name, text)
		}
		d.Synonyms = append(d.Synonyms, Synonym{text, value})
	}
	return nil
}
