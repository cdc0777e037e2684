package cli

import (
	"cmp"
	"fmt"
	"io"
	"io/fs"
	"math"
	"os"
	"strings"
	"sync/atomic"
	"time"
	"unicode/utf8"

	"github.com/spf13/cobra"
)

// progressInterval is both how long work may take unannounced and how often the line changes.
const progressInterval = 500 * time.Millisecond

// Progress shows what is being done and for how long, if standard error is a
// terminal and the work is long. The function that it returns clears the line.
func Progress(cmd *cobra.Command, doing string) (done func()) {
	return new(progressText).show(cmd, doing)
}

// progressText is how far some work has come, told from any goroutine. It may never be told.
type progressText struct{ text atomic.Pointer[string] }

func (g *progressText) set(format string, a ...any) {
	g.text.Store(new(fmt.Sprintf(format, a...) + ", "))
}

func (g *progressText) share(done float64) error {
	g.set("%.0f%%", math.Floor(100*done))
	return nil
}

func (g *progressText) written(bytes int64) error {
	g.set("%.1f MB", float64(bytes)/1e6)
	return nil
}

func (g *progressText) String() string { return *cmp.Or(g.text.Load(), new("")) }

// show is [Progress] with the gauge in its line.
func (g *progressText) show(cmd *cobra.Command, doing string) (done func()) {
	if !isTerminal(cmd.ErrOrStderr()) {
		return func() {}
	}
	ticker := time.NewTicker(progressInterval)
	stop := showProgress(cmd.ErrOrStderr(), doing, g, time.Now(), ticker.C)
	return func() {
		ticker.Stop()
		stop()
	}
}

func isTerminal(w io.Writer) bool {
	file, ok := w.(*os.File)
	if !ok {
		return false
	}
	info, err := file.Stat()
	return err == nil && info.Mode()&fs.ModeCharDevice != 0
}

func showProgress(w io.Writer, doing string, g *progressText, start time.Time, ticks <-chan time.Time) (stop func()) {
	quit, ended := make(chan struct{}), make(chan struct{})
	go func() {
		defer close(ended)
		width := 0
		for {
			select {
			case now := <-ticks:
				line := fmt.Sprintf("%s... %s%.1f s", doing, g, now.Sub(start).Seconds())
				width = max(width, utf8.RuneCountInString(line))
				_, _ = fmt.Fprintf(w, "\r%-*s", width, line)
			case <-quit:
				if width > 0 {
					_, _ = fmt.Fprintf(w, "\r%s\r", strings.Repeat(" ", width))
				}
				return
			}
		}
	}()
	return func() {
		close(quit)
		<-ended
	}
}
