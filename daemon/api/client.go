package api

import (
	"bytes"
	"context"
	"encoding/json/v2"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"net"
	"net/http"
	"net/url"
	"syscall"

	"slotd/ingest/format"
	"slotd/model"
	"slotd/speech"
)

// A Client talks to the daemon of one state folder. It is safe from many goroutines.
type Client struct {
	dir  string
	http http.Client
}

// NewClient gives a client for a state folder. It connects when first used.
func NewClient(dir string) *Client {
	return &Client{dir, http.Client{Transport: &http.Transport{
		DialContext:       func(ctx context.Context, _, _ string) (net.Conn, error) { return dial(ctx, dir) },
		DisableKeepAlives: true,
	}}}
}

// A NoDaemonError says that no daemon serves a state folder.
type NoDaemonError struct{ Dir string }

func (e *NoDaemonError) Error() string { return "no daemon is running on " + e.Dir }

// Status says how the daemon is doing.
func (c *Client) Status(ctx context.Context) (Status, error) {
	return c.ask[Status](ctx, http.MethodGet, "status", nil, nil)
}

// Sync returns once all that is in the folders is stored and the models are current.
func (c *Client) Sync(ctx context.Context) (Status, error) {
	return c.ask[Status](ctx, http.MethodPost, "sync", nil, nil)
}

// SyncStored returns once all that is in the folders is stored and counted by the slots as they stand.
func (c *Client) SyncStored(ctx context.Context) (Status, error) {
	return c.ask[Status](ctx, http.MethodPost, "sync", url.Values{"stored": {""}}, nil)
}

// Stop returns once the daemon has shut down and let go of its state.
func (c *Client) Stop(ctx context.Context) error {
	_, err := c.ask[struct{}](ctx, http.MethodPost, "stop", nil, nil)
	return err
}

// Slots gives a model's ranking.
func (c *Client) Slots(ctx context.Context, q Query) (model.Ranking, error) {
	return c.ask[model.Ranking](ctx, http.MethodGet, "slots", q.encode(), nil)
}

// Show explains one slot.
func (c *Client) Show(ctx context.Context, slot string, q Query) (model.Detail, error) {
	values := q.encode()
	values.Set("slot", slot)
	return c.ask[model.Detail](ctx, http.MethodGet, "show", values, nil)
}

// Fill tags utterances without storing them, and gives one answer for each.
func (c *Client) Fill(ctx context.Context, utterances []speech.Utterance, q Query) ([]model.Mentions, error) {
	var all []model.Mentions
	for len(utterances) > 0 {
		var lines []byte
		for n := 0; len(utterances) > 0 && n < MaxFilled && len(lines) < MaxRequest/2; n, utterances = n+1, utterances[1:] {
			u := utterances[0]
			u.ID = "" // so that none replaces another
			lines = format.AppendNative(lines, &u)
		}
		some, err := c.ask[[]model.Mentions](ctx, http.MethodPost, "fill", q.encode(), lines)
		if err != nil {
			return nil, err
		}
		all = append(all, some...)
	}
	return all, nil
}

// Dump writes the stored utterances as native input.
func (c *Client) Dump(ctx context.Context, to io.Writer) error { return c.download(ctx, "dump", to) }

func (c *Client) download(ctx context.Context, route string, to io.Writer) error {
	body, err := c.send(ctx, http.MethodGet, route, nil, nil)
	if err != nil {
		return err
	}
	defer body.Close()
	_, err = io.Copy(to, body)
	return c.advise(err)
}

func (c *Client) ask[T Answer](ctx context.Context, method, route string, query url.Values, request []byte) (answer T, err error) {
	body, err := c.send(ctx, method, route, query, request)
	if err != nil {
		return answer, err
	}
	defer body.Close()
	err = json.UnmarshalRead(body, &answer)
	return answer, c.advise(err)
}

func (c *Client) send(ctx context.Context, method, route string, query url.Values, body []byte) (io.ReadCloser, error) {
	address := url.URL{Scheme: "http", Host: "slotd", Path: "/" + Version + "/" + route, RawQuery: query.Encode()}
	request, err := http.NewRequestWithContext(ctx, method, address.String(), bytes.NewReader(body))
	if err != nil {
		return nil, err
	}
	response, err := c.http.Do(request)
	if err != nil {
		return nil, c.advise(err)
	}
	if response.StatusCode == http.StatusOK {
		return response.Body, nil
	}
	defer response.Body.Close()
	failure := &Error{Usage: response.StatusCode == http.StatusBadRequest}
	if json.UnmarshalRead(response.Body, failure) != nil {
		failure.Message = fmt.Sprintf("the daemon answered %q to %s; if it is another version of slotd, restart it", response.Status, route)
	}
	return nil, failure
}

// advise turns a failure of the connection into what it means to a user.
func (c *Client) advise(err error) error {
	var dialing *net.OpError
	switch {
	case errors.As(err, &dialing) && dialing.Op == "dial":
		if errors.Is(err, fs.ErrNotExist) || errors.Is(err, syscall.ECONNREFUSED) {
			return &NoDaemonError{c.dir}
		}
		return fmt.Errorf("cannot reach the daemon on %s: %w", c.dir, dialing.Err)
	case errors.Is(err, io.EOF), errors.Is(err, io.ErrUnexpectedEOF), errors.Is(err, syscall.ECONNRESET):
		return errors.New("the daemon stopped before it had answered")
	}
	return err
}
