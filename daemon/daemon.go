// Package daemon runs slotd: it holds a state folder, watches the calls, keeps
// the models current and answers on the socket.
//
// The Daemon owns the lifecycle. Its pipeline is the one writer, and publishes a
// view after each commit, which queries read without waiting. Chores do the slow
// work behind it, such as finding neighbours. Package api has the socket's
// messages and its client.
package daemon

import (
	"context"
	"errors"
	"log/slog"
	"net"
	"os"
	"path/filepath"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"

	"slotd/daemon/api"
	"slotd/index"
	"slotd/ingest"
	"slotd/ingest/format"
	"slotd/model"
	"slotd/rank"
)

// A Config says how to run a daemon.
type Config struct {
	Dir          string // the state folder; an absolute path
	Folders      []string
	Vectors      []string // none means the builtin set
	Input        format.Options
	Ignore       ingest.Ignore
	Retain       time.Duration // how long utterances are kept; zero means for ever
	Params       rank.Params
	ScanInterval time.Duration // zero means ingest.DefaultScanInterval
	OnChange     Hook
	Log          *slog.Logger
	Progress     index.Progress // told of the conversion of vector files; may be nil
	Ready        func()         // called once queries are answered without waiting; may be nil

	MetricsAddress string // a TCP address for the metrics; empty means only the socket
}

// A Daemon is one run of slotd on a state folder.
type Daemon struct {
	config  Config
	started time.Time
	state   *state
	watcher *ingest.Watcher
	scrapes net.Listener // nil without a MetricsAddress
	tasks   taskList

	pipeline atomic.Pointer[pipeline] // nil while starting
	eraser   *eraser                  // set before pipeline is
	ready    chan struct{}            // closed once it is set
}

// Run runs a daemon until ctx ends or a client stops it. When it returns, all
// that was read is stored and the state is free.
func Run(ctx context.Context, config Config) error {
	watcher, err := ingest.NewWatcher(ingest.Options{
		Input: config.Input, Ignore: config.Ignore,
		Folders: config.Folders, Exclude: config.Dir, ScanInterval: config.ScanInterval, Log: config.Log,
	})
	if err != nil {
		return err
	}
	d := &Daemon{config: config, started: time.Now(), watcher: watcher, ready: make(chan struct{})}
	if d.state, err = openState(ctx, config.Dir); err != nil {
		return err
	}
	stopScrapes, err := d.listenForScrapes()
	if err != nil {
		return errors.Join(err, d.state.close())
	}
	defer stopScrapes()
	listener, err := api.Listen(config.Dir)
	if err != nil {
		return errors.Join(err, d.state.close())
	}
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	server := serve(ctx, listener, d, stop)

	sets, err := d.openVectors(ctx)
	if err == nil {
		err = d.work(ctx, sets)
	}
	if errors.Is(err, context.Canceled) {
		err = nil
	}
	stop()
	// The socket goes before the state is free, or it might be the next daemon's.
	_ = os.Remove(api.SocketPath(config.Dir))
	server.drain()
	err = errors.Join(err, sets.Close(), d.state.close())
	server.close(err)
	return err
}

func (d *Daemon) openVectors(ctx context.Context) (model.Sets, error) {
	task := d.tasks.begin("vectors")
	defer task.end(nil)
	return model.OpenSets(ctx, Library(d.config.Dir).Open, d.config.Vectors, func(stage string, done, total int64) {
		if task.report(stage, done, total); d.config.Progress != nil {
			d.config.Progress(stage, done, total)
		}
	})
}

// work ingests and ranks until ctx ends.
func (d *Daemon) work(ctx context.Context, sets model.Sets) error {
	p, err := newPipeline(d.state.store, model.Config{Sets: sets, Params: d.config.Params}, &d.tasks, d.config.Log)
	if err != nil {
		return err
	}
	state := string(d.state.store.Veil().Sum([]byte(stillName)))
	p.curator.restore(stillFile{filepath.Join(d.config.Dir, stillName), state, sets[0].Checksum()}, p.view.Load().totals.Version)
	defer p.curator.keep()
	d.eraser = newEraser(p, d.config.Retain)
	addSpareThreads()
	p.budgetMemory(ctx)
	d.pipeline.Store(p)
	if close(d.ready); d.config.Ready != nil {
		d.config.Ready()
	}
	d.config.Log.Info("watching", "folders", d.watcher.Status().Folders, "state", d.config.Dir,
		"vectors", sets.Names(), "utterances", p.view.Load().totals.Utterances)

	group, ctx := errgroup.WithContext(ctx)
	if d.config.OnChange.Command != "" {
		courier, err := p.newCourier(d.config.OnChange)
		if err != nil {
			return err
		}
		group.Go(func() error { courier.run(ctx); return nil })
	}
	// The chores outlast a stop for as long as forgotten text waits to be erased.
	chores, endChores := context.WithCancel(context.WithoutCancel(ctx))
	group.Go(func() error { return d.watcher.Run(ctx, p) })
	group.Go(func() error { p.runChores(chores); return nil })
	group.Go(func() error { defer endChores(); return d.eraser.run(chores, ctx.Done()) })
	err = group.Wait()
	d.config.Log.Info("stopped", "utterances", p.view.Load().totals.Utterances)
	return err
}

// running gives the pipeline, once there is one.
func (d *Daemon) running(ctx context.Context) (*pipeline, error) {
	err := await(ctx, d.ready)
	return d.pipeline.Load(), err
}

// sync returns once all that is in the folders is stored and, unless storedOnly, the models are current.
func (d *Daemon) sync(ctx context.Context, storedOnly bool) error {
	p, err := d.running(ctx)
	if err != nil {
		return err
	}
	if err := d.watcher.Sync(ctx); err != nil {
		return err
	}
	if storedOnly {
		return p.curator.awaitCounts(ctx)
	}
	if err := d.eraser.await(ctx); err != nil {
		return err
	}
	return p.catchUp(ctx)
}
