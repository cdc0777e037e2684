package tree

import (
	"bufio"
	"cmp"
	"io"
	"slices"
	"strconv"
	"strings"

	"fio-editor/io/tiled/internal/gids"
)

// Style says how a file is spelled. The aim is Tiled's own spelling to the byte,
// so that saving in one editor after the other changes only what was edited.
type Style struct {
	JSON, CRLF bool
	// Release is the Tiled whose habits are followed, such as "1.10.2".
	Release string
}

// Before reports whether a version such as "1.8.2" is older than another.
func Before(version, other string) bool {
	return slices.CompareFunc(strings.Split(version, "."), strings.Split(other, "."), func(a, b string) int {
		x, _ := strconv.Atoi(a) // what is no number counts as 0
		y, _ := strconv.Atoi(b)
		return cmp.Compare(x, y)
	}) < 0
}

type printer struct {
	Style
	out     *bufio.Writer
	newline string
	cells   gids.Encoder
	err     error
}

// Write prints n as the root of a file.
func (n *Node) Write(w io.Writer, style Style) error {
	p := printer{Style: style, out: bufio.NewWriterSize(w, 1<<18), newline: "\n"}
	if style.CRLF {
		p.newline = "\r\n"
	}
	if style.JSON {
		root := (&converter{Style: style}).object(n)
		root.set("type", quoted(n.Name))
		p.json(&root, 0)
	} else {
		p.put(`<?xml version="1.0" encoding="UTF-8"?>`)
		p.xml(n, "", p.newline)
		p.put(p.newline)
	}
	if p.err != nil {
		return p.err
	}
	return p.out.Flush()
}

// Unfit says what in and under n cannot be written in a style, each thing once.
func (n *Node) Unfit(style Style) []string {
	c := converter{Style: style}
	if style.JSON {
		c.object(n)
	} else {
		n.unfitForXML(&c.unfit)
	}
	slices.Sort(c.unfit)
	return slices.Compact(c.unfit)
}

// put leaves errors to the buffer, which keeps the first for Flush.
func (p *printer) put(parts ...string) {
	for _, s := range parts {
		_, _ = p.out.WriteString(s)
	}
}

func (p *printer) note(err error) {
	if p.err == nil {
		p.err = err
	}
}
