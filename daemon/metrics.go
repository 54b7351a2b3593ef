package daemon

import (
	"time"

	"github.com/prometheus/client_golang/prometheus"

	"slotd/daemon/api"
	"slotd/ontology"
)

// metrics reads the daemon afresh at each scrape, so they cost ingestion nothing.
// No name or label comes from a call or from a watched file's name: nor, then, from a slot's.
type metrics struct{ daemon *Daemon }

// Describe declares nothing, since which metrics there are depends on how far the daemon has come.
func (metrics) Describe(chan<- *prometheus.Desc) {}

func (m metrics) Collect(to chan<- prometheus.Metric) {
	status, err := m.daemon.status()
	if err != nil {
		to <- prometheus.NewInvalidMetric(prometheus.NewInvalidDesc(err), err)
		return
	}
	s := scrape(to)
	s.ingestion(status)
	s.work(status)
	if p := m.daemon.pipeline.Load(); p != nil {
		if catalog := p.curator.edition.Load().catalog; catalog != nil {
			s.gaps(catalog.Gaps(ontology.GapsQuery{}))
		}
	}
}

type scrape chan<- prometheus.Metric

func (s scrape) add(kind prometheus.ValueType, name, help string, value float64, labels prometheus.Labels) {
	s <- prometheus.MustNewConstMetric(prometheus.NewDesc("slotd_"+name, help, nil, labels), kind, value)
}

func (s scrape) gauge(name, help string, value float64) {
	s.add(prometheus.GaugeValue, name, help, value, nil)
}

func (s scrape) counter(name, help string, value int64) {
	s.add(prometheus.CounterValue, name, help, float64(value), nil)
}

// gauges adds one gauge for each value of a label.
func (s scrape) gauges(name, help, label string, values map[string]float64) {
	for key, value := range values {
		s.add(prometheus.GaugeValue, name, help, value, prometheus.Labels{label: key})
	}
}

func (s scrape) ingestion(status api.Status) {
	states := map[string]float64{api.Starting: 0, api.Running: 0, api.Paused: 0}
	states[status.State] = 1
	s.gauges("state", "1 for the state that the daemon is in.", "state", states)
	s.gauge("utterances", "Utterances stored.", float64(status.Utterances))
	s.gauge("calls", "Calls stored.", float64(status.Calls))
	s.gauge("utterances_per_second", "Utterances stored a second, over the last ten seconds.", status.Rate)
	s.counter("rejected_records_total", "Records that could not be read.", status.Rejected)
	s.counter("replaced_utterances_total", "Utterances that were sent again.", status.Replaced)
	s.gauge("lag_seconds", "How long the oldest file of the backlog has waited.", status.Lag)
	s.gauge("backlog_files", "Files found and not yet read.", float64(status.Backlog.Files))
	s.gauge("backlog_bytes", "Bytes found and not yet read.", float64(status.Backlog.Bytes))
	s.gauge("passed_over_files", "Files in the folders that are not read.", float64(status.PassedOver))
}

func (s scrape) work(status api.Status) {
	progress, failed := map[string]float64{}, 0.0
	for _, task := range status.Tasks {
		if task.Error != "" {
			failed++
		} else {
			progress[task.Name] = float64(task.Done) / float64(max(1, task.Done, task.Total))
		}
	}
	s.gauges("task_progress_ratio", "How far long work, such as building a graph, is through its present stage.", "task", progress)
	s.gauge("failed_tasks", "Tasks that have stopped with an error.", failed)

	coverage, pending, graphs := map[string]float64{}, map[string]float64{}, map[string]float64{}
	for _, set := range status.Vectors {
		coverage[set.Name], pending[set.Name], graphs[set.Name] = set.Coverage, float64(set.Pending), 0
		if set.Graph {
			graphs[set.Name] = 1
		}
	}
	s.gauges("vectors_coverage_ratio", "The share of fillers that have a vector.", "vectors", coverage)
	s.gauges("vectors_pending_fillers", "Fillers that wait for their exact neighbours.", "vectors", pending)
	s.gauges("vectors_graph", "1 if the set has a graph.", "vectors", graphs)

	if r := status.Regrouped; !r.Time.IsZero() {
		s.gauge("regrouping_timestamp_seconds", "When the slots were last found afresh.", float64(r.Time.UnixNano())/float64(time.Second))
		s.gauge("regrouping_duration_seconds", "How long that took.", r.Seconds)
	}
}

func (s scrape) gaps(gaps ontology.Gaps) {
	s.gauges("gaps", "Proposals that wait for a decision.", "kind", map[string]float64{
		"value": float64(len(gaps.Values)), "synonym": float64(len(gaps.Synonyms)), "slot": float64(len(gaps.Slots)),
	})
	s.gauges("coverage_ratio", "The share of mentions that the bot's ontology covers.", "with", map[string]float64{
		"baseline": gaps.Coverage.Now, "accepted": gaps.Coverage.WithAccepted, "proposals": gaps.Coverage.WithProposals,
	})
}
