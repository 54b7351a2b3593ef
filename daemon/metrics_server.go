package daemon

import (
	"context"
	"fmt"
	"net"
	"net/http"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/collectors"
	"github.com/prometheus/client_golang/prometheus/promhttp"
)

// metricsHandler answers a scrape, on the socket or on TCP.
func (d *Daemon) metricsHandler() handler {
	registry := prometheus.NewRegistry()
	registry.MustRegister(metrics{d}, collectors.NewGoCollector(), collectors.NewProcessCollector(collectors.ProcessCollectorOpts{}))
	scrapes := promhttp.HandlerFor(registry, promhttp.HandlerOpts{MaxRequestsInFlight: 4})
	return func(w http.ResponseWriter, r *http.Request) error {
		scrapes.ServeHTTP(w, r)
		return nil
	}
}

// listenForScrapes opens the TCP address of the metrics, if one is asked for. stop closes it again.
func (d *Daemon) listenForScrapes() (stop func(), err error) {
	if d.config.MetricsAddress == "" {
		return func() {}, nil
	}
	if d.scrapes, err = net.Listen("tcp", d.config.MetricsAddress); err != nil {
		return nil, fmt.Errorf("serve the metrics: %w", err)
	}
	return func() { _ = d.scrapes.Close() }, nil
}

// serveScrapes answers on that address until ctx ends. It has the metrics alone: all else holds callers' words.
func (s *server) serveScrapes(ctx context.Context, d *Daemon) {
	if d.scrapes == nil {
		return
	}
	mux := http.NewServeMux()
	mux.Handle("GET /metrics", s.guard(ctx, d.metricsHandler()))
	tcp := newHTTPServer(ctx, mux, d.config.Log)
	context.AfterFunc(ctx, func() { _ = tcp.Close() })
	go func() { _ = tcp.Serve(d.scrapes) }() // it ends only when it is closed
	d.config.Log.Info("serving metrics", "address", d.scrapes.Addr().String())
}
