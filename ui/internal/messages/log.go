// Package messages is the editor's log: the lines that the console lists, and the
// last one that the status bar shows.
package messages

import (
	"fmt"
	"time"
)

// Severity is how much a message matters.
type Severity uint8

// The severities.
const (
	Info Severity = iota
	Warning
	Failure
	// Output marks a line that another program has printed.
	Output
)

// Message is one line of the log.
type Message struct {
	Severity Severity
	Text     string
	When     time.Time
}

const maxLines = 5000

// Log belongs to the main thread.
type Log struct {
	lines   []Message
	status  Message
	changed func()
}

// NewLog returns an empty log that calls changed after each change.
func NewLog(changed func()) *Log { return &Log{changed: changed} }

// Lines lists the messages, the oldest first. The caller must not write to the list.
func (l *Log) Lines() []Message { return l.lines }

// Status returns the last message that was meant for the status bar too.
func (l *Log) Status() Message { return l.status }

// Infof logs a line and shows it in the status bar.
func (l *Log) Infof(format string, a ...any) { l.show(Info, fmt.Sprintf(format, a...)) }

// Warnf is [Log.Infof] for a warning.
func (l *Log) Warnf(format string, a ...any) { l.show(Warning, fmt.Sprintf(format, a...)) }

// Failf is [Log.Infof] for a failure.
func (l *Log) Failf(format string, a ...any) { l.show(Failure, fmt.Sprintf(format, a...)) }

// Report warns that something the user asked for was not done, and why. It ignores nil.
func (l *Log) Report(err error) {
	if err != nil {
		l.show(Warning, err.Error())
	}
}

// Notef logs a line without showing it in the status bar.
func (l *Log) Notef(format string, a ...any) {
	l.add(Message{Info, fmt.Sprintf(format, a...), time.Now()})
}

// AddOutput logs the lines that another program has printed.
func (l *Log) AddOutput(lines []string) {
	for _, line := range lines {
		l.add(Message{Output, line, time.Now()})
	}
}

// Clear empties the log.
func (l *Log) Clear() {
	l.lines = nil
	l.changed()
}

// show replaces the last line if it has the same text, so that a repeated message fills no pages.
func (l *Log) show(severity Severity, text string) {
	l.status = Message{severity, text, time.Now()}
	if n := len(l.lines); n > 0 && l.lines[n-1].Text == text {
		l.lines = l.lines[:n-1]
	}
	l.add(l.status)
}

func (l *Log) add(m Message) {
	l.lines = append(l.lines[max(len(l.lines)-maxLines, 0):], m)
	l.changed()
}
