//go:build linux

package main

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"time"
)

const offscreen = "QT_QPA_PLATFORM=offscreen"

// cost is what a command took. The zero cost is that of one that was stopped.
type cost struct {
	time time.Duration
	kib  int
}

func (c cost) String() string { return fmt.Sprintf("%s, %d MiB", show(c.time), c.kib>>10) }

// once runs a command, for no longer than a limit. GNU time reads its memory,
// because a child of this process would inherit our peak.
func (b *bench) once(limit time.Duration, words ...string) cost {
	report := filepath.Join(b.folder, "memory")
	ctx, cancel := context.WithTimeout(context.Background(), limit)
	defer cancel()
	command := exec.CommandContext(ctx, "time", append([]string{"-f", "%M", "-o", report}, words...)...)
	command.Env = append(b.environment(b.home(tiledSettings)), offscreen)
	command.Cancel = func() error { return killGroup(command.Process) }
	ownGroup(command)
	began := time.Now()
	said, err := command.CombinedOutput()
	c := cost{time: time.Since(began)}
	if ctx.Err() != nil {
		return cost{}
	} else if err != nil {
		b.ok(fmt.Errorf("%s: %w: %s", words[0], err, said))
	}
	text, err := os.ReadFile(report)
	b.ok(err)
	c.kib, err = strconv.Atoi(strings.TrimSpace(string(text)))
	b.ok(err)
	return c
}

// timed returns the median time and the largest memory of some runs of a command.
func (b *bench) timed(runs int, words ...string) (c cost) {
	times := make([]time.Duration, runs)
	for i := 0; i < runs && b.err == nil; i++ {
		run := b.once(patience, words...)
		times[i], c.kib = run.time, max(c.kib, run.kib)
		if run == (cost{}) {
			b.ok(fmt.Errorf("%s was not done after %v", words[0], patience))
		}
	}
	c.time = median(times)
	return c
}

func (b *bench) convertOurs(l level) cost {
	return b.timed(5, b.editor, "convert", b.file(l), filepath.Join(b.folder, "ours.tmx"))
}

func (b *bench) tiledConversion(l level) []string {
	return []string{"tiled", "--export-map", "tmx", b.file(l), filepath.Join(b.folder, "tiled.tmx")}
}

// convertBoth compares the two programs on a level, and returns our cost too.
func (b *bench) convertBoth(work string, l level, times float64) (line, cost) {
	tiled, ours := b.timed(3, b.tiledConversion(l)...), b.convertOurs(l)
	faster := ratio(tiled.time, ours.time)
	return line{
		work: work, tiled: tiled.String(), ours: fmt.Sprintf("%v: %.1f times as fast", ours, faster),
		target: fmt.Sprintf("%g times as fast, no more memory", times), holds: faster >= times && ours.kib <= tiled.kib,
	}, ours
}

func convertCSV(b *bench) []line {
	l, _ := b.convertBoth("Convert 1024² CSV, TMX to TMX", noiseMap(1024, asCSV), 2)
	return []line{l}
}

func convertZlib(b *bench) []line {
	const limit = 20 * time.Second
	first, smaller := b.convertBoth("Convert 2048² zlib, TMX to TMX", noiseMap(2048, asZlib), 10)
	large, tiled := noiseMap(4096, asZlib), fmt.Sprintf("not done after %.0f s", limit.Seconds())
	ours := b.convertOurs(large)
	if c := b.once(limit, b.tiledConversion(large)...); c != (cost{}) {
		tiled = c.String()
	}
	growth := ratio(ours.time, smaller.time)
	return []line{first, {
		work: "Convert 4096² zlib", tiled: tiled, ours: fmt.Sprintf("%v: %.1f times our 2048²", ours, growth),
		target: "at most 5 times our 2048²", holds: growth <= 5,
	}}
}

func render(b *bench) []line {
	file, picture := b.file(noiseMap(1024, asCSV)), filepath.Join(b.folder, "picture.png")
	tiled := b.timed(3, "tmxrasterizer", "--size", "1024", file, picture)
	ours := b.timed(5, b.editor, "render", file, "--view", "map", "--size", "1024x1024", "-o", picture)
	faster := ratio(tiled.time, ours.time)
	return []line{{
		work: "Render 1024² into a 1024 px picture", tiled: show(tiled.time),
		ours:   fmt.Sprintf("%s: %.1f times as fast", show(ours.time), faster),
		target: "8 times as fast", holds: faster >= 8,
	}}
}
