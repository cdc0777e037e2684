package tree

import (
	"bytes"
	"cmp"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"slices"
)

type xmlParser struct {
	*file
	// in is read by the decoder byte by byte, so moving it moves the decoder.
	in   *bytes.Reader
	open []*Element // the first stands for the file
	// outside has the comments around the root, which are kept within it.
	outside []*Element
}

func (p *xmlParser) offset() int { return len(p.text) - p.in.Len() }

func (f *file) parseXML() (*Element, error) {
	top := &Element{file: f}
	p := xmlParser{file: f, in: bytes.NewReader(f.text), open: []*Element{top}}
	decoder := xml.NewDecoder(p.in)
	decoder.CharsetReader = func(_ string, utf8 io.Reader) (io.Reader, error) { return utf8, nil }
	for {
		at := p.offset()
		token, err := decoder.RawToken()
		switch {
		case err == nil:
			err = cmp.Or(p.accept(token, at), f.log.Meter.At(at, len(f.text)))
		case !errors.Is(err, io.EOF):
		case len(p.open) > 1:
			err = fmt.Errorf("the file ends inside <%s>", p.open[len(p.open)-1].Name)
		case len(top.kids) == 0:
			err = errors.New("the file has no elements")
		default:
			top.kids[0].kids = append(top.kids[0].kids, p.outside...)
			return top.kids[0], nil
		}
		if syntax, ok := errors.AsType[*xml.SyntaxError](err); ok {
			err = errors.New("bad XML: " + syntax.Msg)
		}
		if err != nil {
			return nil, f.errorAt(p.offset(), err.Error())
		}
	}
}

func (p *xmlParser) accept(token xml.Token, at int) error {
	e := p.open[len(p.open)-1]
	switch t := token.(type) {
	case xml.StartElement:
		if len(p.open) > MaxDepth {
			return errTooDeep
		}
		if len(p.open) == 1 && len(e.kids) > 0 {
			return fmt.Errorf("<%s> comes after the end of <%s>", qualified(t.Name), e.kids[0].Name)
		}
		kid := e.add(qualified(t.Name), at)
		kid.attrs = make([]attribute, 0, len(t.Attr))
		for _, a := range t.Attr {
			kid.set(qualified(a.Name), a.Value)
		}
		p.open = append(p.open, kid)
		if kid.holdsCells() {
			p.borrowText(kid)
		}
	case xml.EndElement:
		if qualified(t.Name) != e.Name {
			return fmt.Errorf("bad XML: </%s> does not close the open element %s", qualified(t.Name), e.Name)
		}
		if len(e.kids) > 0 && len(bytes.TrimSpace(e.text)) == 0 {
			e.text = nil
		}
		p.open = p.open[:len(p.open)-1]
		// Cells written as an element each become CSV, which takes far less room.
		if parent := p.open[len(p.open)-1]; parent.holdsCells() && e.Name == "tile" {
			parent.kids = parent.kids[:len(parent.kids)-1]
			parent.text = append(append(parent.text, cmp.Or(e.Peek("gid"), "0")...), ',')
		}
	case xml.Comment:
		if comment := (&Element{Name: commentName, text: bytes.Clone(t), file: p.file, at: at}); len(p.open) == 1 {
			p.outside = append(p.outside, comment)
		} else if !e.holdsCells() && !slices.Contains(nameless, e.Name) && e.Name != "text" {
			e.kids = append(e.kids, comment)
		}
	case xml.CharData:
		if !e.holdsCells() || len(bytes.TrimSpace(t)) > 0 {
			e.text = append(e.text, t...)
		}
	}
	return nil
}

// commentName is the name of the element that stands for a comment.
const commentName = "!--"

var errTooDeep = fmt.Errorf("elements are nested more than %d deep", MaxDepth)

func (e *Element) holdsCells() bool { return e.Name == "data" || e.Name == "chunk" }

// borrowText gives e the plain text that follows its start tag without copying
// it, and steps the decoder over it. Cell data is nearly all of a big map.
func (p *xmlParser) borrowText(e *Element) {
	from := p.offset()
	n := bytes.IndexByte(p.text[from:], '<')
	if n < 0 || p.text[from-2] == '/' || bytes.IndexByte(p.text[from:from+n], '&') >= 0 {
		return
	}
	e.text = p.text[from : from+n : from+n]
	p.in.Reset(p.text[from+n:])
}

func qualified(n xml.Name) string {
	if n.Space == "" {
		return n.Local
	}
	return n.Space + ":" + n.Local
}
