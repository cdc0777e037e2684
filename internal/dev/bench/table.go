//go:build linux

package main

import (
	"fmt"
	"os"
	"os/exec"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"time"
)

// line is a row of the table. One without a target only reports.
type line struct {
	work, tiled, ours, target string
	holds                     bool
}

func table(lines []line) string {
	var out strings.Builder
	out.WriteString("| Work | Tiled | fio-editor | To reach | Holds |\n|---|---|---|---|---|\n")
	for _, l := range lines {
		verdict := ""
		if l.target != "" {
			verdict = map[bool]string{true: "yes", false: "**no**"}[l.holds]
		}
		fmt.Fprintf(&out, "| %s | %s | %s | %s | %s |\n", l.work, l.tiled, l.ours, l.target, verdict)
	}
	return out.String()
}

// show writes a time with two or three digits that count.
func show(d time.Duration) string {
	switch {
	case d >= 10*time.Second:
		return fmt.Sprintf("%.1f s", d.Seconds())
	case d >= time.Second:
		return fmt.Sprintf("%.2f s", d.Seconds())
	case d >= 10*time.Millisecond:
		return fmt.Sprintf("%.0f ms", d.Seconds()*1e3)
	case d >= time.Millisecond:
		return fmt.Sprintf("%.1f ms", d.Seconds()*1e3)
	}
	return fmt.Sprintf("%d µs", d.Microseconds())
}

func ratio(a, b time.Duration) float64 { return float64(a) / float64(b) }

func median(times []time.Duration) time.Duration {
	return slices.Sorted(slices.Values(times))[len(times)/2]
}

// describeMachine names the load too, since figures from a busy machine are worth little.
func describeMachine() string {
	find := func(text []byte, pattern string) string {
		if m := regexp.MustCompile(pattern).FindSubmatch(text); m != nil {
			return string(m[1])
		}
		return "unknown"
	}
	// What cannot be read is unknown.
	cpu, _ := os.ReadFile("/proc/cpuinfo")
	load, _ := os.ReadFile("/proc/loadavg")
	tiled := exec.Command("tiled", "--version")
	tiled.Env = append(os.Environ(), offscreen)
	version, _ := tiled.CombinedOutput()
	return fmt.Sprintf("%s, %d cores, load %s before the run; Tiled %s; %s; windows of %d×%d on Xvfb, which has no GPU.",
		find(cpu, `model name\s*: (.*)`), runtime.NumCPU(), find(load, `^(\S+)`), find(version, `Tiled (\S+)`), runtime.Version(),
		screenSize.X, screenSize.Y)
}
