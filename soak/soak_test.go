package soak

import (
	"cmp"
	"context"
	"encoding/json"
	"flag"
	"fmt"
	"maps"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"slotd/daemon/api"
	"slotd/internal/harness"
)

var (
	kills = flag.Int("kills", 20, "how often to kill the daemon")
	seed  = flag.Uint64("seed", 1, "the seed of the simulation; the moments of the kills also depend on the machine")
	every = flag.Int("every", 5, "how many kills lie between two comparisons with the model")
	burst = flag.Int("burst", 200, "the calls in a long write")
)

// Most daemons die while the folder is busy. One in longLives lives on, to judge a rewritten file and to regroup.
const (
	usualLife   = 120 * time.Millisecond
	longestLife = 500 * time.Millisecond
	longLives   = 6
)

func TestMain(m *testing.M) { harness.Main(m) }

// A simulation is a folder, and a maintainer who looks after a daemon that keeps dying.
type simulation struct {
	*folder
	client      *api.Client
	checkpoints []time.Time
	unconfirmed api.Forget // all that was asked of daemons that died before they answered
	asking      sync.WaitGroup
}

func TestNothingIsLostOrDoubled(t *testing.T) {
	user := harness.New(t)
	m := &model{random: rand.New(rand.NewPCG(*seed, 0)), forgotten: make(map[string]bool)}
	s := &simulation{folder: &folder{model: m, user: user, burst: *burst}, client: api.NewClient(user.Dir)}
	for _, shape := range shapes {
		s.logs = append(s.logs, &file{shape: shape, path: filepath.Join(user.Calls, shape.name)})
	}
	for kill := 1; kill <= *kills; kill++ {
		s.live()
		for range s.random.IntN(8) {
			s.step()
		}
		if kill%*every == 0 || kill == *kills {
			s.verify(t, kill)
		}
	}
}

// live runs a daemon until it is killed, at any moment from its start on.
func (s *simulation) live() {
	daemon := s.user.Command("serve", s.user.Calls, "--scan-interval", "50ms")
	var stderr strings.Builder
	daemon.Stderr = &stderr
	s.user.Check(daemon.Start())
	if s.note("start"); s.random.IntN(5) > 0 {
		// Or on a slow machine every kill would fall in the start.
		s.user.Eventually("started", func() bool {
			status, err := s.client.Status(context.Background())
			return err == nil && status.State != api.Starting
		})
	}
	span := usualLife
	if s.random.IntN(longLives) == 0 {
		span = longestLife
	}
	life, end := context.WithTimeout(context.Background(), time.Duration(s.random.Int64N(int64(span))))
	defer end()
	context.AfterFunc(life, func() { _ = daemon.Process.Kill() })
	steps, asking := s.random.IntN(24), s.random.IntN(24)
	for i := range steps {
		if s.step(); i == asking {
			s.ask()
		}
		time.Sleep(time.Duration(s.random.IntN(8)) * time.Millisecond)
	}
	_ = daemon.Wait() // how it ended is told below
	if status := daemon.ProcessState.Sys().(syscall.WaitStatus); status.Signal() != syscall.SIGKILL {
		s.user.T.Fatalf("the daemon ended by itself: %s", &stderr)
	}
	s.asking.Wait()
	s.note("killed")
}

// ask has the daemon forget or rewrite something, in the background, so that it may die while it does.
func (s *simulation) ask() {
	var request api.Forget
	switch l, n := s.pick(s.lines), s.random.IntN(8); {
	case n < 4 && l != nil && l.Call != "":
		request.Calls, s.forgotten[l.Call] = []string{l.Call}, true
	case n < 6 && len(s.checkpoints) > 1:
		// Only across a checkpoint does the model know which of two lines arrived first.
		request.Before = s.checkpoints[len(s.checkpoints)-2]
		s.horizon = request.Before
	case n == 6:
		s.asking.Go(func() { _, _ = s.client.Rebuild(context.Background()) })
		return
	default:
		s.asking.Go(func() { _, _ = s.client.Compact(context.Background()) })
		return
	}
	s.note("forget %+v", request)
	s.asking.Go(func() {
		// What a daemon has confirmed is never asked again, so it must outlast the kill.
		if _, err := s.client.Forget(context.Background(), request); err != nil {
			s.unconfirmed.Calls = append(s.unconfirmed.Calls, request.Calls...)
			s.unconfirmed.Before = cmp.Or(request.Before, s.unconfirmed.Before)
		}
	})
}

// verify lets a daemon catch up, and compares it with the model.
func (s *simulation) verify(t *testing.T, kill int) {
	for _, log := range s.logs {
		s.finishLine(log)
	}
	daemon := s.user.Serve()
	defer daemon.Signal(syscall.SIGKILL)
	if len(s.unconfirmed.Calls) > 0 || !s.unconfirmed.Before.IsZero() {
		_, err := s.client.Forget(t.Context(), s.unconfirmed)
		s.user.Check(err)
	}
	status, dump := s.user.Sync(), s.user.Run("dump")
	surplus := s.stored()
	for text := range surplus {
		surplus[text] *= -1
	}
	for text := range strings.Lines(dump) {
		var u struct{ Text string }
		s.user.Check(json.Unmarshal([]byte(text), &u))
		surplus[u.Text]++
	}
	if maps.DeleteFunc(surplus, func(_ string, n int) bool { return n == 0 }); len(surplus) > 0 || status.Rejected > 0 {
		t.Fatalf("after kill %d, %d texts are lost or doubled: %s\nrejected: %v\nsince the last checkpoint:\n%s",
			kill, len(surplus), s.locate(surplus), status.Rejections, strings.Join(s.diary, "\n"))
	}
	s.user.Run("check")
	if s.user.Run("slots", "--json", "-m", "neisim") != s.user.Try(dump, "induce", "--json", "-m", "neisim", "-").Stdout {
		t.Fatalf("after kill %d, the ranking is not that of the stored utterances", kill)
	}
	if kill%100 == 0 || kill == *kills {
		t.Logf("%d kills: %d utterances stored, %d forgotten, %d replaced", kill, status.Utterances, status.Forgotten, status.Replaced)
	}
	s.settled()
	s.checkpoints, s.unconfirmed = append(s.checkpoints, s.checkpoint), api.Forget{}
}

// locate says in which files some texts are, and by how many each is off.
func (s *simulation) locate(surplus map[string]int) string {
	var places []string
	for _, each := range slices.Concat(s.logs, s.old) {
		for i, l := range each.lines {
			if n := surplus[l.Text]; n != 0 && l.Text != "yes" && len(places) < 8 {
				places = append(places, fmt.Sprintf("%s:%d %+d", filepath.Base(each.path), i+1, n))
			}
		}
	}
	return fmt.Sprintf("%v %.300s", places, fmt.Sprint(surplus))
}
