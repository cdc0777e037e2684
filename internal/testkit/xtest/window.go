package xtest

import (
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
)

// Window is a running program whose window fills a screen.
type Window struct {
	*Screen
	id      string
	log     string
	process *os.Process
	ended   chan struct{}
	err     error
}

// Start runs a program with more variables in its environment, and waits for its window.
func (s *Screen) Start(env []string, program string, args ...string) *Window {
	s.t.Helper()
	w := &Window{Screen: s, log: filepath.Join(s.t.TempDir(), "log"), ended: make(chan struct{})}
	log, err := os.Create(w.log)
	s.must(err)
	command := exec.Command(program, args...)
	command.Env = append(append(os.Environ(), s.display), env...)
	command.Stdout = log
	command.Stderr = log
	s.must(command.Start())
	s.must(log.Close())
	w.process = command.Process
	go func() {
		w.err = command.Wait()
		close(w.ended)
	}()
	s.t.Cleanup(func() {
		_ = w.process.Kill() // it may have ended already
		<-w.ended
		if s.t.Failed() || strings.Contains(w.Log(), "panic") || strings.Contains(w.Log(), "internal error") {
			s.t.Errorf("the program said:\n%s", w.Log())
		}
	})
	s.Await("the window", func() bool {
		w.id, _ = s.xdotool("search", "--onlyvisible", "--name", filepath.Base(program)+"$") // it fails until there is one
		return w.id != "" || w.Ended()
	})
	if !w.Ended() {
		s.Do("windowmove %[1]s 0 0 windowsize %[1]s %d %d windowfocus %[1]s", w.id, s.Size.X, s.Size.Y)
	}
	return w
}

// Log returns all that the program has printed.
func (w *Window) Log() string {
	data, err := os.ReadFile(w.log)
	w.must(err)
	return string(data)
}

// Ended reports whether the program has ended.
func (w *Window) Ended() bool {
	select {
	case <-w.ended:
		return true
	default:
		return false
	}
}

// Kill ends the program without warning, and waits until it is gone.
func (w *Window) Kill() {
	w.must(w.process.Kill())
	<-w.ended
}

// WhileStopped does something while the program gets no time to run.
func (w *Window) WhileStopped(do func()) {
	w.t.Helper()
	pid := strconv.Itoa(w.process.Pid)
	w.must(exec.Command("sh", "-c", "kill -STOP "+pid).Run())
	do()
	w.must(exec.Command("sh", "-c", "kill -CONT "+pid).Run())
}

// AwaitEnd waits for the program to end, and returns its failure, if any.
func (w *Window) AwaitEnd() error {
	w.t.Helper()
	w.Await("the program to end", w.Ended)
	return w.err
}

// AwaitTitle waits until the window's title starts with a text.
func (w *Window) AwaitTitle(prefix string) {
	w.t.Helper()
	w.Await("the title "+prefix, func() bool {
		title, err := w.xdotool("getwindowname", w.id)
		return err == nil && strings.HasPrefix(title, prefix)
	})
}
