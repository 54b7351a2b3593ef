package screen

import (
	"context"
	"slices"

	tea "charm.land/bubbletea/v2"

	"slotd/daemon/api"
	"slotd/ontology"
)

// Review lets the maintainer go through the proposals, and gives how many decisions were made.
func Review(ctx context.Context, client *api.Client) (decisions int, err error) {
	r := &review{ctx: ctx, client: client, open: make(map[string]bool)}
	err = run(ctx, r)
	return r.made, err
}

// A review is the state of that screen. It reloads only after a key, so that
// no row moves between being read and being decided on.
type review struct {
	ctx    context.Context
	client *api.Client
	window

	*snapshot // nil until the first answer
	tab       tab
	search    string
	open      map[string]bool // by id, the slots whose values are listed
	list      []row           // what is visible of the tab
	cursor    int
	ticked    []row // values of one slot

	question *question
	helping  bool
	message  string // what the last key did
	problem  string // or why it did nothing
	made     int

	// While the daemon is being asked, keys wait. Each then meets the list that the one before it left.
	busy    bool
	waiting []tea.Msg
}

// An answer is what came of a reload, and of the decision before it.
type answer struct {
	decided  *api.Decided
	snapshot *snapshot
	err      error
}

func (r *review) Init() tea.Cmd { return r.reload() }

func (r *review) reload() tea.Cmd {
	r.busy = true
	return func() tea.Msg { return r.load(nil) }
}

func (r *review) decide(request ontology.Request) tea.Cmd {
	r.busy = true
	return func() tea.Msg {
		decided, err := r.client.Decide(r.ctx, request)
		if err != nil {
			return answer{err: err}
		}
		return r.load(&decided)
	}
}

// load runs beside the screen, and so changes nothing of it.
func (r *review) load(decided *api.Decided) answer {
	s := new(snapshot)
	var err error
	if s.Overview, err = r.client.Overview(r.ctx, ontology.GapsQuery{Examples: true}); err == nil {
		s.log, err = r.client.Decisions(r.ctx)
	}
	if err == nil {
		s.baseline, err = r.client.Baseline(r.ctx)
	}
	return answer{decided, s, err}
}

func (r *review) Update(msg tea.Msg) (tea.Model, tea.Cmd) {
	if cmd := r.update(msg); cmd != nil {
		return r, cmd
	}
	switch msg := msg.(type) {
	case answer:
		r.take(msg)
	case tea.KeyPressMsg, tea.PasteMsg:
		if press, ok := msg.(tea.KeyPressMsg); ok && r.snapshot == nil && press.String() == "q" {
			return r, tea.Quit
		}
		r.waiting = append(r.waiting, msg)
	}
	for !r.busy && len(r.waiting) > 0 {
		next := r.waiting[0]
		r.waiting = r.waiting[1:]
		if cmd := r.input(next); cmd != nil {
			return r, cmd
		}
	}
	return r, nil
}

func (r *review) take(a answer) {
	if r.busy = false; a.decided != nil {
		r.made, r.ticked = r.made+1, nil
	}
	if a.err != nil {
		r.waiting = nil // they were typed in the belief that it would work
		r.problem = a.err.Error()
		return
	}
	if r.snapshot = a.snapshot; a.decided != nil {
		r.message = "✓ " + r.discreet(*a.decided).Summary
	}
	r.relist()
	if d := a.decided; d != nil && d.Action == ontology.Undo {
		undone := r.log[d.Undoes-1]
		r.seek(func(row row) bool {
			return row.slot != nil && row.slot.Name == undone.Slot.Name && (row.text == "" && undone.Whole || slices.Contains(undone.Values, row.text))
		})
	}
}

// relist keeps the cursor on its row or, if that has gone, on the next that is left.
func (r *review) relist() {
	var ahead []row
	if len(r.list) > 0 {
		ahead = r.list[r.cursor:]
	}
	r.list = visible(r.rows(r.tab), r.search, r.open)
	places := make(map[key]int)
	for at, row := range r.list {
		places[row.key()] = at
	}
	for _, row := range ahead {
		if at, ok := places[row.key()]; ok {
			r.cursor = at
			return
		}
	}
	r.move(0)
}

func (r *review) seek(wanted func(row) bool) {
	if at := slices.IndexFunc(r.list, wanted); at >= 0 {
		r.cursor = at
	}
}

func (r *review) move(rows int) { r.cursor = max(0, min(r.cursor+rows, len(r.list)-1)) }

func (r *review) show(t tab, search string) {
	r.tab, r.search, r.list, r.cursor, r.ticked = (t+tabs)%tabs, search, nil, 0, nil
	r.relist()
}

// current gives the row under the cursor, which has neither slot nor decision in an empty list.
func (r *review) current() row {
	if len(r.list) == 0 {
		return row{}
	}
	return r.list[r.cursor]
}

func (r *review) input(msg tea.Msg) tea.Cmd {
	press, pressed := msg.(tea.KeyPressMsg)
	switch {
	case r.question != nil:
		return r.reply(msg)
	case !pressed: // pasted text is no run of commands
		return nil
	case r.snapshot == nil:
		r.problem = ""
		return r.reload()
	case r.helping:
		r.helping = false
		return nil
	}
	r.message, r.problem = "", ""
	for _, c := range commands() {
		if press.String() == c.key {
			return r.obey(c)
		}
	}
	return r.navigate(press.String())
}

func (r *review) navigate(key string) tea.Cmd {
	switch page := max(1, r.height/2); key {
	case "q":
		return tea.Quit
	case "R", "ctrl+r":
		return r.reload()
	case "?":
		r.helping = true
	case "down", "j":
		r.move(1)
	case "up", "k":
		r.move(-1)
	case "pgdown":
		r.move(page)
	case "pgup":
		r.move(-page)
	case "end", "G":
		r.move(len(r.list))
	case "home", "g":
		r.cursor = 0
	case "tab":
		r.show(r.tab+1, "")
	case "shift+tab":
		r.show(r.tab-1, "")
	case "1", "2", "3":
		r.show(tab(key[0]-'1'), "")
	case "enter", "right", "l", "left", "h":
		r.unfold(key)
	case "space":
		r.tick()
	case "/":
		r.ask("Find", nil, func(text string) tea.Cmd { r.show(r.tab, text); return nil })
	case "esc":
		r.search, r.ticked = "", nil
		r.relist()
	}
	return nil
}

// unfold opens or closes the list of a slot's values.
func (r *review) unfold(pressed string) {
	at := r.current()
	if at.slot == nil || at.text != "" && !at.nested {
		return
	}
	id := at.slot.ID
	if r.open[id] = pressed == "right" || pressed == "l" || pressed == "enter" && !r.open[id]; !r.open[id] {
		r.seek(func(row row) bool { return row.key() == key{slot: id} })
	}
	r.relist()
}

func (r *review) isTicked(at row) bool {
	return slices.ContainsFunc(r.ticked, func(other row) bool { return other.key() == at.key() })
}

func (r *review) tick() {
	switch at := r.current(); {
	case at.text == "":
		r.problem = "Only values can be ticked."
		return
	case r.isTicked(at):
		r.ticked = slices.DeleteFunc(r.ticked, func(other row) bool { return other.key() == at.key() })
	case len(r.ticked) > 0 && r.ticked[0].slot.ID != at.slot.ID:
		r.problem = "The ticked values are of " + r.ticked[0].slot.Name + ". Decide on those first, or press esc."
		return
	default:
		r.ticked = append(r.ticked, at)
	}
	r.move(1)
}
