package ingest_test

import (
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"slotd/internal/must"
)

// sizes runs a story on a tiny file, a small one, and one that is read in pieces.
func sizes(t *testing.T, story func(r *rig, n int)) {
	t.Parallel()
	for name, n := range map[string]int{"tiny": 5, "small": 40, "large": 3000} {
		t.Run(name, func(t *testing.T) { upAndDown(t, func(r *rig) { story(r, n) }) })
	}
}

func TestRotationByRenaming(t *testing.T) {
	sizes(t, func(r *rig, n int) {
		r.write("calls.log", lines(0, n))
		r.sync()
		r.append("calls.log", "late\n")
		r.rename("calls.log", "calls.log.1")
		r.write("calls.log", lines(n, n+3))
		r.expect(lines(0, n+3), "late")
		r.rename("calls.log.1", "calls.log.2")
		r.rename("calls.log", "calls.log.1")
		r.write("calls.log", "newest\n")
		r.expect(lines(0, n+3), "late", "newest")
	})
}

func TestRotationByCopyAndTruncate(t *testing.T) {
	sizes(t, func(r *rig, n int) {
		r.write("calls.log", lines(0, n))
		r.sync()
		r.append("calls.log", "late\n")
		r.copy("calls.log", "calls.log.1")
		r.write("calls.log", "fresh\n")
		r.expect(lines(0, n), "late", "fresh")
	})
}

func TestACopySeenBeforeTheTruncation(t *testing.T) {
	sizes(t, func(r *rig, n int) {
		r.write("calls.log", lines(0, n))
		r.write("calls.log-20300102", lines(0, 2)+"a tab")
		r.expect(lines(0, n))
		r.copy("calls.log", "calls.log-20300102")
		r.expect(lines(0, n))
		r.write("calls.log", "")
		r.rename("calls.log-20300102", "old")
		r.expect(lines(0, n))
		r.append("calls.log", "fresh\n")
		r.expect(lines(0, n), "fresh")
	})
}

func TestCorrections(t *testing.T) {
	sizes(t, func(r *rig, n int) {
		text := lines(0, n)
		r.write("calls.txt", text)
		r.sync()
		for i, edit := range [][2]string{
			{"for 2 please", "for X please"}, // the same size
			{"a table for 1 please\n", ""},
			{"a table for 3", "one more line\na table for 3"},
			{lines(n-1, n), ""},
		} {
			if text = strings.Replace(text, edit[0], edit[1], 1); i%2 == 0 {
				r.write("calls.txt", text)
			} else {
				r.replace("calls.txt", text)
			}
			r.expect(text)
		}
		r.write("calls.txt", strings.ReplaceAll(text, "\n", "\r\n"))
		r.append("calls.txt", "more\n")
		r.expect(text, "more")
	})
}

func TestASaveThatIsReadBeforeItsRenameCountsOnce(t *testing.T) {
	sizes(t, func(r *rig, n int) {
		r.write("calls.txt", lines(0, n))
		r.sync()
		for i, draft := range []string{"sedAb12Cd", "calls.txt.new", "calls.txt2871904"} {
			text := lines(0, n+i) + lines(n+10, n+11)
			r.write(draft, text)
			r.sync()
			r.append(draft, "last\n")
			r.rename(draft, "calls.txt")
			r.expect(text, "last")
		}
		r.append("calls.txt", "more\n")
		r.expect(lines(0, n+2), lines(n+10, n+11), "last", "more")
	})
}

func TestALogThatIsMovedOverItsLikeIsNoDraft(t *testing.T) {
	sizes(t, func(r *rig, n int) {
		probe, all := lines(0, n), ""
		for _, move := range [][2]string{{"a.log", "a.log.old"}, {"b.log.1", "b.log.2"}, {"c.log", "c.1.log"}, {"new/d", "done/d"}} {
			for _, name := range []string{move[1], move[0]} {
				text := "this is " + name + "\n" + probe
				r.write(name, text)
				r.sync()
				all += text
			}
			r.rename(move[0], move[1])
			r.expect(all)
		}
	})
}

func TestACorrectionKeepsTurnsInOrderAndMendsRejections(t *testing.T) {
	upAndDown(t, func(r *rig) {
		a, b, c, d := turn("x", "a", "one"), turn("x", "b", "two"), turn("x", "c", "three"), turn("x", "d", "four")
		r.write("calls", a+"{broken}\n"+c+d)
		r.expect("one", "three", "four")
		r.replace("calls", a+b+c+d)
		r.sync()
		totals := must.Get(r.store.Totals())
		if got := texts(r.utterances()); !slices.Equal(got, []string{"one", "two", "three", "four"}) || totals.Rejected+totals.Replaced != 0 {
			r.Errorf("got %q, with %+v", got, totals)
		}
	})
}

func TestSavingAgainDoesNotUndoAnotherFile(t *testing.T) {
	upAndDown(t, func(r *rig) {
		rest := turn("x", "2", "two") + turn("x", "3", "three") + turn("x", "4", "four")
		r.write("first", turn("x", "1", "won")+rest)
		r.sync()
		r.write("second", turn("x", "1", "one")+turn("x", "2", "two"))
		r.expect("one", "two", "three", "four")
		r.replace("first", turn("x", "1", "won")+strings.Replace(rest, "four", "for", 1))
		r.expect("one", "two", "three", "for")
		r.replace("first", turn("x", "1", "won")+turn("x", "3", "three")+turn("x", "4", "for"))
		r.expect("one", "two", "three", "for")
	})
}

// Two days of a menu's answers have the same few sentences, and are still not one file.
func TestARefilledFileIsANewSource(t *testing.T) {
	sizes(t, func(r *rig, n int) {
		random := rand.New(rand.NewPCG(1, 0))
		day := func() (text string) {
			for range n {
				text += []string{"yes\n", "no\n", "billing\n", "an agent please\n", "opening hours\n", "goodbye\n"}[random.IntN(6)]
			}
			return text
		}
		monday, tuesday := day(), day()
		r.write("calls.txt", monday)
		r.sync()
		r.write("calls.txt", tuesday)
		r.expect(monday, tuesday)
	})
}

func TestAFileThatComesBackIsNotReadTwice(t *testing.T) {
	sizes(t, func(r *rig, n int) {
		r.write("day/calls.txt", lines(0, n))
		r.sync()
		r.remove("day")
		r.expect(lines(0, n))
		r.write("restored/other.txt", lines(0, n))
		r.expect(lines(0, n))
		r.append("restored/other.txt", "more\n")
		r.expect(lines(0, n), "more")
	})
}

func TestASlowRestoreUnderAnotherNameIsNotReadTwice(t *testing.T) {
	upAndDown(t, func(r *rig) {
		r.write("calls.txt", lines(0, 100))
		r.sync()
		r.remove("calls.txt")
		r.write("restored.txt", lines(0, 30)+"a tab")
		r.expect(lines(0, 100))
		r.append("restored.txt", strings.TrimPrefix(lines(30, 101), "a tab"))
		r.expect(lines(0, 101))
	})
}

func TestASlowSaveIsNotReadTwice(t *testing.T) {
	upAndDown(t, func(r *rig) {
		r.write("calls.txt", lines(0, 100))
		r.sync()
		r.write("calls.txt", "")
		r.expect(lines(0, 100))
		r.append("calls.txt", lines(0, 20))
		r.expect(lines(0, 100))
		r.append("calls.txt", lines(21, 100))
		r.expect(lines(0, 20), lines(21, 100))
	})
}

func TestCallersWhoSayTheSameAllCount(t *testing.T) {
	upAndDown(t, func(r *rig) {
		for _, name := range []string{"call", "call-1", "call.txt", "call-1.txt", "call.1.txt"} {
			r.write(name+".log", "hello\n")
		}
		hellos := strings.Repeat("hello\n", 5)
		r.expect(hellos)
		// Most likely in the inode that has just been freed.
		r.remove("call.log")
		r.write("next.log", "hello\nthai food\n")
		r.expect(hellos, "hello", "thai food")
		// With no newline, "yes" could have grown into anything; but it did not.
		r.write("latest", "yes")
		r.sync()
		r.write("latest", "no thank you")
		r.expect(hellos, "hello", "thai food", "yes", "no thank you")
	})
}

func TestAReusedNameIsTheNextCaller(t *testing.T) {
	upAndDown(t, func(r *rig) {
		r.write("line1.txt", "hello\nthai food\ngoodbye\n")
		r.sync()
		r.remove("line1.txt")
		r.sync()
		r.write("line1.tmp", "hello\ngreek food\ngoodbye\n")
		later := time.Now().Add(time.Minute)
		must.Do(os.Chtimes(r.path("line1.tmp"), later, later))
		r.rename("line1.tmp", "line1.txt")
		r.expect("hello\nthai food\ngoodbye\nhello\ngreek food\ngoodbye")
	})
}

func TestIdentity(t *testing.T) {
	upAndDown(t, func(r *rig) {
		both := turn("x", "1", "with both") + `{"id":"1","text":"no call"}` + "\n" + `{"call":"y","text":"no id"}` + "\n"
		r.write("a", both+`{"id":"4","text":"id 4"}`+"\n"+`{"text":"record 5"}`+"\n"+`{"id":"5","text":"id 5"}`+"\n")
		r.write("b", both)
		r.expect("with both", "no call", "no call", "no id", "no id", "id 4", "record 5", "id 5")
		if totals := must.Get(r.store.Totals()); totals.Calls != 7 || totals.Replaced != 0 {
			r.Errorf("%+v", totals)
		}
	})
}
