package tiledproject

import (
	"bytes"
	"cmp"
	"encoding/json"
	"slices"

	"github.com/tidwall/gjson"

	"fio-editor/document"
	"fio-editor/internal/base/textfile"
)

// Renamed returns the text of the project's file with other names for some types, their members and the
// files that defaults name, and all else as it is spelled. Now has the new state of each of p.Classes.
// A file in UTF-16 becomes UTF-8.
func (p *Project) Renamed(now []*document.Class) []byte {
	r := renamer{
		dir: p.File.Dir(), declared: map[string]*document.Class{},
		types: map[string]string{}, members: map[memberName]string{}, files: map[document.Path]document.Path{},
	}
	for i, old := range p.Classes {
		r.declared[old.Name], r.types[old.Name] = old, now[i].Name
		for j, def := range old.Defs {
			r.members[memberName{old.Name, def.Name}] = now[i].Defs[j].Name
			r.noteFiles(def.Default, now[i].Defs[j].Default)
		}
	}
	text := textfile.Text(p.data)
	for _, t := range gjson.GetBytes(text, "propertyTypes").ForEach {
		class := t.Get("name")
		r.replace(class, r.types[class.Str])
		for _, m := range t.Get("members").ForEach {
			r.replace(m.Get("name"), r.members[memberName{class.Str, m.Get("name").Str}])
			r.typedValue(m)
		}
	}
	patched := r.apply(text)
	if mark, ok := bytes.CutSuffix(p.data, text); ok {
		return slices.Concat(mark, patched)
	}
	return patched
}

type memberName struct{ class, member string }

// renamer finds the strings of a project's text that change.
type renamer struct {
	dir      document.Path
	declared map[string]*document.Class
	// These give what is new for what is old.
	types   map[string]string
	members map[memberName]string
	files   map[document.Path]document.Path

	splices []splice
}

// splice is a string of the text, and what takes its place.
type splice struct {
	old gjson.Result
	now string
}

func (r *renamer) noteFiles(old, now document.Value) {
	if old.File != now.File {
		r.files[old.File] = now.File
	}
	for i := range min(len(old.List), len(now.List)) {
		r.noteFiles(old.List[i], now.List[i])
	}
	for i := range min(len(old.Record), len(now.Record)) {
		r.noteFiles(old.Record[i].Value, now.Record[i].Value)
	}
}

// replace leaves a string as it is if there is no new one.
func (r *renamer) replace(old gjson.Result, now string) {
	if old.Type == gjson.String && now != "" && now != old.Str {
		r.splices = append(r.splices, splice{old, now})
	}
}

// typedValue goes through a member or an item of a list, which states its own type.
func (r *renamer) typedValue(holder gjson.Result) {
	named := holder.Get("propertyType")
	r.replace(named, r.types[named.Str])
	r.value(holder.Get("value"), named.Str, holder.Get("type").Str == "file")
}

func (r *renamer) value(v gjson.Result, class string, isFile bool) {
	switch {
	case isFile:
		if moved, ok := r.files[r.dir.Resolve(v.Str)]; ok {
			r.replace(v, moved.RelativeTo(r.dir))
		}
	case v.IsArray():
		for _, item := range v.ForEach {
			r.typedValue(item)
		}
	case v.IsObject():
		for name, member := range v.ForEach {
			if def, declared := r.declared[class].Def(name.Str); declared {
				r.replace(name, r.members[memberName{class, name.Str}])
				r.value(member, def.Default.Type, def.Default.Kind == document.FileValue)
			}
		}
	}
}

func (r *renamer) apply(text []byte) []byte {
	slices.SortFunc(r.splices, func(a, b splice) int { return cmp.Compare(a.old.Index, b.old.Index) })
	var out bytes.Buffer
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	end := 0
	for _, s := range r.splices {
		out.Write(text[end:s.old.Index])
		_ = encoder.Encode(s.now) // a string can always be encoded
		out.Truncate(out.Len() - len("\n"))
		end = s.old.Index + len(s.old.Raw)
	}
	out.Write(text[end:])
	return out.Bytes()
}
