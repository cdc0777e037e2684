package prefs

import "slices"

// maxAccepted bounds the files whose accepted losses are remembered.
const maxAccepted = 200

// Accepted lists the kinds of loss that the user has agreed to in writing a file.
type Accepted struct {
	File  string   `json:"file"`
	Kinds []string `json:"kinds"`
}

func (p *Prefs) acceptedFor(file string) []string {
	if i := slices.IndexFunc(p.Accepted, func(a Accepted) bool { return a.File == file }); i >= 0 {
		return p.Accepted[i].Kinds
	}
	return nil
}

// HasAccepted reports whether the user has agreed to a kind of loss in a file.
func (p *Prefs) HasAccepted(file, kind string) bool {
	return slices.Contains(p.acceptedFor(file), kind)
}

// Accept notes that the user has agreed to some kinds of loss in a file.
func (p *Prefs) Accept(file string, kinds []string) {
	all := slices.Compact(slices.Sorted(slices.Values(slices.Concat(p.acceptedFor(file), kinds))))
	others := slices.DeleteFunc(p.Accepted, func(a Accepted) bool { return a.File == file })
	p.Accepted = slices.Insert(others[:min(len(others), maxAccepted-1)], 0, Accepted{file, all})
}
