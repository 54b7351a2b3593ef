package dialogue

const (
	// Reach is how many bytes back in a file a turn's prompt may lie. It bounds
	// what is held in memory, and what is read again when the file grows.
	Reach = 4 << 20
	// notesPerCall bounds the work of one turn.
	notesPerCall = 64
)

// A Place is where an entry of a file begins.
type Place struct {
	Offset  int64
	Line    int  // from 1
	InArray bool `json:",omitempty"`
	AfterCR bool `json:",omitempty"`
}

// past is the same offset whether or not a reading stopped between a CR and its LF.
func (p Place) past() int64 {
	if p.AfterCR {
		return p.Offset + 1
	}
	return p.Offset
}

// A note is a message, an exchange, or with neither the mark of an answer.
type note struct {
	message  string
	exchange *Exchange
	number   int
}

// A memory holds the latest notes of each call. What it holds depends on nothing
// before its earliest note, so reading again from there restores it.
type memory struct {
	now   Place
	calls map[string][]note
	queue []origin // oldest first
	added int
}

type origin struct {
	call   string
	at     Place
	number int
}

func (m *memory) add(call string, n note) {
	if m.calls == nil {
		m.calls = map[string][]note{}
	}
	m.added++
	n.number = m.added
	notes := m.calls[call]
	m.calls[call] = append(notes[max(0, len(notes)+1-notesPerCall):], n)
	m.queue = append(m.queue, origin{call, m.now, n.number})
}

func (m *memory) moveTo(at Place) {
	m.now = at
	for ; len(m.queue) > 0 && m.queue[0].at.past() < at.past()-Reach; m.queue = m.queue[1:] {
		old := m.queue[0]
		switch notes := m.calls[old.call]; {
		case notes[0].number != old.number: // later notes have pushed it out
		case len(notes) == 1:
			delete(m.calls, old.call)
		default:
			m.calls[old.call] = notes[1:]
		}
	}
}

func (m *memory) earliest() Place {
	if len(m.queue) == 0 {
		return Place{}
	}
	return m.queue[0].at
}
