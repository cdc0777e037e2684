package syntax

import (
	"maps"
	"regexp"
	"slices"
	"strings"
)

// Remarks holds comments that a blank line parts from the entity or body below
// them, by the place of that. They stay when it goes. Each is whole lines.
type Remarks map[int]string

// apart matches all up to the last line of comment that has a blank line under it.
var apart = regexp.MustCompile(`(?s)^(.*(?://|;)[^\r\n]*(?:\r*\n))[ \t\r]*\n|^(.*(?://|;)[^\r\n]*\r)[ \t]*\r(?:[^\r\n]|$)`)

// takeRemark takes the remark above the token that the scanner is at, if there is one.
func (s *scanner) takeRemark(remarks *Remarks, place int) {
	lead := s.text[s.recorded:s.at]
	if strings.Count(lead, "\n") < 2 && strings.Count(lead, "\r") < 2 {
		return
	}
	match := apart.FindStringSubmatch(lead)
	if match == nil {
		return
	}
	if *remarks == nil {
		*remarks = Remarks{}
	}
	text := match[1] + match[2]
	(*remarks)[place] = strings.Clone(text)
	s.recorded += len(text)
}

// remarkWriter puts each remark above its entity or body, or where that was.
type remarkWriter struct {
	remarks Remarks
	orphans []int // the places that nothing has any longer, in order
}

func newRemarkWriter(remarks Remarks, count int, placeOf func(i int) int) remarkWriter {
	orphans := maps.Clone(remarks)
	for i := range count {
		delete(orphans, placeOf(i))
	}
	return remarkWriter{remarks, slices.Sorted(maps.Keys(orphans))}
}

// appendAbove adds the remarks that come before what has a place.
func (r *remarkWriter) appendAbove(out []byte, place int) []byte {
	for len(r.orphans) > 0 && r.orphans[0] < place {
		out = append(out, r.remarks[r.orphans[0]]...)
		r.orphans = r.orphans[1:]
	}
	return append(out, r.remarks[place]...)
}

func (r *remarkWriter) appendRest(out []byte) []byte {
	for _, place := range r.orphans {
		out = append(out, r.remarks[place]...)
	}
	return out
}
