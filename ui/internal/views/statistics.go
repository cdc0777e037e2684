package views

import (
	"fmt"
	"runtime/metrics"
	"time"

	"fio-editor/viewport"
)

// statistics times a view's pictures, for View → Statistics.
type statistics struct {
	// times has the durations of the latest pictures, and count says how many were drawn in all.
	times [30]time.Duration
	count int
}

func (s *statistics) measure(began time.Time) {
	s.times[s.count%len(s.times)] = time.Since(began)
	s.count++
}

// lines describes the last picture.
func (s *statistics) lines(last viewport.Stats) []string {
	var longest time.Duration
	for _, t := range s.times {
		longest = max(longest, t)
	}
	ms := func(t time.Duration) float64 { return t.Seconds() * 1000 }
	latest := s.times[(s.count+len(s.times)-1)%len(s.times)]
	memory := []metrics.Sample{
		{Name: "/memory/classes/heap/objects:bytes"}, {Name: "/memory/classes/total:bytes"}, {Name: "/memory/classes/heap/released:bytes"},
	}
	metrics.Read(memory)
	inUse, held := memory[0].Value.Uint64(), memory[1].Value.Uint64()-memory[2].Value.Uint64()
	return []string{
		fmt.Sprintf("Frame: %.1f ms, longest of the last %d: %.1f ms", ms(latest), len(s.times), ms(longest)),
		fmt.Sprintf("Draw calls: %d, quads: %d", last.DrawCalls, last.Quads),
		fmt.Sprintf("Brushes and entities: %d drawn, %d culled", last.RowsDrawn, last.RowsCulled),
		fmt.Sprintf("Uploads: %d tile pages, %d vertices", last.PagesUploaded, last.VerticesUploaded),
		fmt.Sprintf("Memory: %d MiB in use, %d MiB held", inUse>>20, held>>20),
	}
}
