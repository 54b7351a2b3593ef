package ingest_test

import (
	"fmt"
	"math/rand/v2"
	"os"
	"strings"
	"testing"

	"slotd/ingest"
	"slotd/internal/must"
)

func TestWhichIDsArePrivate(t *testing.T) {
	for _, id := range []string{
		"+441632960123", "+1 (415) 555-0123", "(415) 555 0123", "415-555-0123", "415.555.0123", "1-415-555-0123", "555-0123",
		"4155550123", "14155550123", "447700900123", "01632960123", "01632 960123", "020-7946-0123", "00441632960123", "06.12.34.56.78",
		"tel:+14155550123", "whatsapp:+447700900123", "sip:4155550123@10.0.0.1", "call-4155550123", "4155550123_20240315",
		"in_+441632960123_1", "+44 (0)20 7946 0123", "jo@example.org", "Jo.Smith+x@mail.example.co.uk", "web/josé@example.org/1",
		"4111111111111111", "5555-5555-5555-4444", "card_4242 4242 4242 4242", "3782-822463-10005", "whatsapp%3A%2B447700900123", "jo%40example.org",
	} {
		if !ingest.IsPrivateID(id) {
			t.Errorf("%q is taken for public", id)
		}
	}
	for _, id := range []string{
		"", "1", "1000001", "12345678", "987654321", "0000000042", "call-0000012345", "1710498600", "1710498600123", "1710498600.123",
		"20240315103000", "2024-03-15", "2024-03-15 10:30:00", "2024-03-15-0001", "20130402_142118", "192.168.100.200", "1272-128104-0000",
		"voip-b772dbf437-20130402_142118", "voip-4155550123-20130402_142118", "sw02001-A_000098-001156", "a4155550123",
		"01234567-1234-4321-8765-415555012345", "turn@3", "1_00042",
		"4111111111111112", "1710498600250007", "2024031510300005", "41111111111111110", "up%4012", "50%",
	} {
		if ingest.IsPrivateID(id) {
			t.Errorf("%q is taken for private", id)
		}
	}
}

func TestAVeiledIDIsKeyedAndPassesAgainUnchanged(t *testing.T) {
	veil, random := ingest.NewVeil([]byte("a key")), rand.New(rand.NewPCG(1, 0))
	for range 20000 {
		var id strings.Builder
		for range random.IntN(12) {
			id.WriteString([]string{"+", "(", ")", " ", "-", ".", "@", "a", "é", "0", "415", "5550", "example.org", "%40", "%2B"}[random.IntN(15)])
		}
		checkVeiledOnce(t, veil, id.String())
	}
	if phone := "+441632960123"; veil.ID(phone) == ingest.NewVeil([]byte("another")).ID(phone) {
		t.Error("the key makes no difference")
	}
}

func TestFilesNamedAfterCallersAreFollowedLikeAnyOther(t *testing.T) {
	upAndDown(t, func(r *rig) {
		const log = "jo@example.org/+441632960123.log"
		r.write(log, lines(0, 10))
		r.sync()
		r.append(log, lines(10, 20))
		r.expect(lines(0, 20))
		r.replace(log, lines(1, 20))
		r.expect(lines(1, 20))
		r.copy(log, log+".1")
		must.Do(os.Link(r.path(log), r.path("link")))
		r.expect(lines(1, 20))
		r.remove("link")
		r.rename("jo@example.org", "4155550123")
		r.expect(lines(1, 20))
		shown := fmt.Sprint(r.watcher.Status().Passed)
		must.Do(r.store.Sources(func(s *ingest.Source) { shown += s.Path + s.CopyOf }))
		if shown = strings.ReplaceAll(shown, r.dir, ""); strings.Contains(shown, "1632") || strings.Contains(shown, "example") || strings.Contains(shown, "555") {
			r.Errorf("stored or shown: %s", shown)
		}
	})
}

func FuzzPrivateNames(f *testing.F) {
	for _, name := range []string{"in_+441632960123_1.txt", "web/jo@example.org/(415) 555 0123", "01234567-1234-4321-8765-415555012345", "2024-03-15/555-0123", "4111-1111-1111-1111.txt", "jo%40example.org%2B447700900123"} {
		f.Add(name)
	}
	veil := ingest.NewVeil([]byte("a key"))
	f.Fuzz(func(t *testing.T, name string) { checkVeiledOnce(t, veil, name) })
}

// A stored name is veiled again whenever it is looked up, and must then stay as it is.
func checkVeiledOnce(t *testing.T, veil ingest.Veil, name string) {
	t.Helper()
	if id, path := veil.ID(name), veil.Path(name); veil.ID(id) != id || veil.Path(path) != path {
		t.Fatalf("%q is stored as %q or %q, and then as %q or %q", name, id, path, veil.ID(id), veil.Path(path))
	}
}
