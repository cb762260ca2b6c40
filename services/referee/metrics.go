package referee

import (
	"context"
	"math"
	"net/http"
	"strings"

	grpcprometheus "github.com/grpc-ecosystem/go-grpc-middleware/providers/prometheus"
	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/collectors"
	"github.com/prometheus/client_golang/prometheus/promhttp"
	"google.golang.org/grpc"

	"github.com/palestra-arena/palestra/services/referee/internal/access"
	"github.com/palestra-arena/palestra/services/referee/internal/matches/dispatch"
	"github.com/palestra-arena/palestra/services/referee/internal/matches/schedule"
)

// metrics are a service's counts, for Prometheus.
type metrics struct {
	registry *prometheus.Registry
	calls    *grpcprometheus.ServerMetrics
}

func newMetrics(dispatcher *dispatch.Dispatcher, matches *schedule.Schedule) *metrics {
	m := &metrics{
		prometheus.NewRegistry(),
		grpcprometheus.NewServerMetrics(grpcprometheus.WithServerHandlingTimeHistogram()),
	}
	gauge := func(name, help string, count func() int) prometheus.Collector {
		return prometheus.NewGaugeFunc(
			prometheus.GaugeOpts{Namespace: "palestra", Name: name, Help: help},
			func() float64 { return float64(count()) },
		)
	}
	m.registry.MustRegister(
		m.calls, collectors.NewGoCollector(), collectors.NewProcessCollector(collectors.ProcessCollectorOpts{}),
		prometheus.NewGaugeFunc(
			prometheus.GaugeOpts{
				Namespace: "palestra",
				Name:      "matches_queued",
				Help:      "Matches that wait to be played.",
			},
			func() float64 {
				waiting, err := matches.Waiting(context.Background())
				if err != nil {
					return math.NaN()
				}
				return float64(waiting)
			},
		),
		gauge("matches_running", "Matches that are being played.", func() int { return len(dispatcher.Running()) }),
		gauge("workers", "Workers that are connected.", func() int { return len(dispatcher.Workers().GetWorkers()) }),
	)
	return m
}

func (m *metrics) serverOptions() []grpc.ServerOption {
	return []grpc.ServerOption{
		grpc.ChainUnaryInterceptor(
			m.calls.UnaryServerInterceptor(),
		),
		grpc.ChainStreamInterceptor(m.calls.StreamServerInterceptor()),
	}
}

// handler serves the metrics to any token but a course's, so that a scraper needs no strong one.
func (m *metrics) handler(keyring *access.Keyring) http.Handler {
	page := promhttp.HandlerFor(m.registry, promhttp.HandlerOpts{MaxRequestsInFlight: 4})
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		caller := keyring.Find(strings.TrimPrefix(r.Header.Get("Authorization"), "Bearer "))
		if caller == nil || caller.Role == access.Student || caller.Role == access.Staff {
			w.Header().Set("WWW-Authenticate", "Bearer")
			http.Error(w, "the metrics need a bearer token", http.StatusUnauthorized)
			return
		}
		page.ServeHTTP(w, r)
	})
}
