package daemon

import (
	"context"
	"encoding/json"
	"errors"
	"log/slog"
	"net"
	"net/http"
	"slices"
	"sync"
	"time"

	"slotd/daemon/api"
	"slotd/model"
)

// lastWords is how long a client gets to take its answer once the daemon is stopping.
const lastWords = time.Second

// A server is the socket's transport. The handlers are in routes.go.
type server struct {
	http *http.Server
	stop func()

	busy    sync.RWMutex // read-held by each request that uses the state
	closed  chan struct{}
	failure error // of the shutdown; set before closed is
}

// A handler answers a request, or gives the error to answer with.
type handler func(http.ResponseWriter, *http.Request) error

// serve answers on listener. Requests are cancelled when ctx ends, which stop must bring about.
func serve(ctx context.Context, listener net.Listener, d *Daemon, stop func()) *server {
	s := &server{stop: stop, closed: make(chan struct{})}
	mux := http.NewServeMux()
	for _, r := range slices.Concat(d.routes(), d.ontologyRoutes()) {
		mux.Handle(r.method+" /"+api.Version+"/"+r.name, s.guard(ctx, r.handle))
	}
	mux.HandleFunc("POST /"+api.Version+"/stop", s.handleStop)
	s.http = newHTTPServer(ctx, mux, d.config.Log)
	go func() { _ = s.http.Serve(listener) }() // it ends only when it is closed
	s.serveScrapes(ctx, d)
	return s
}

func newHTTPServer(ctx context.Context, routes http.Handler, log *slog.Logger) *http.Server {
	return &http.Server{
		Handler: http.MaxBytesHandler(routes, api.MaxRequest), ReadHeaderTimeout: 10 * time.Second, IdleTimeout: 5 * time.Minute,
		BaseContext: func(net.Listener) context.Context { return ctx },
		ConnContext: func(ctx context.Context, conn net.Conn) context.Context {
			return context.WithValue(ctx, connKey{}, conn)
		},
		ErrorLog: slog.NewLogLogger(log.Handler(), slog.LevelWarn),
	}
}

var errStopping = errors.New("the daemon is stopping")

// guard keeps the state open while a handler runs, and a stalled client from holding up a stop.
func (s *server) guard(ctx context.Context, handle handler) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		s.busy.RLock()
		defer s.busy.RUnlock()
		if ctx.Err() != nil {
			fail(w, errStopping)
			return
		}
		conn := r.Context().Value(connKey{}).(net.Conn)
		defer context.AfterFunc(ctx, func() { _ = conn.SetDeadline(time.Now().Add(lastWords)) })()
		if err := handle(w, r); err != nil && ctx.Err() != nil {
			fail(w, errStopping)
		} else if err != nil {
			fail(w, err)
		}
	}
}

type connKey struct{}

// handleStop answers only when the state is free again.
func (s *server) handleStop(w http.ResponseWriter, _ *http.Request) {
	s.stop()
	if <-s.closed; s.failure != nil {
		fail(w, s.failure)
		return
	}
	_ = reply(w, struct{}{}) // the client may have gone
}

// drain returns once no request uses the state. The daemon's context must have ended.
func (s *server) drain() {
	s.busy.Lock()
	defer s.busy.Unlock()
}

// close tells those who asked for the stop how it went, and hangs up.
func (s *server) close(failure error) {
	s.failure = failure
	close(s.closed)
	ctx, cancel := context.WithTimeout(context.Background(), lastWords)
	defer cancel()
	if s.http.Shutdown(ctx) != nil {
		_ = s.http.Close()
	}
}

func reply[T api.Answer | *api.Error](w http.ResponseWriter, answer T) error {
	w.Header().Set("Content-Type", "application/json")
	return json.NewEncoder(w).Encode(answer)
}

func fail(w http.ResponseWriter, err error) {
	var (
		refused *api.Error
		noSlot  *model.NoSlotError
		tooBig  *http.MaxBytesError
	)
	status := http.StatusInternalServerError
	switch {
	case errors.As(err, &refused) && refused.Usage:
		status = http.StatusBadRequest
	case errors.As(err, &refused):
		status = http.StatusConflict
	case errors.As(err, &noSlot):
		status = http.StatusNotFound
	case errors.As(err, &tooBig), errors.Is(err, errMuchToFill):
		status = http.StatusRequestEntityTooLarge
	case errors.Is(err, errStopping):
		status = http.StatusServiceUnavailable
	}
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(status)
	_ = reply(w, &api.Error{Message: err.Error()}) // the client may have gone
}
