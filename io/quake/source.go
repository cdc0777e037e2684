package quake

import (
	"maps"
	"slices"
	"strconv"
	"strings"

	"fio-editor/document"
	"fio-editor/internal/base/quakemap"
	"fio-editor/io/quake/internal/syntax"
)

// The names of the notes on how a map was written, which are extras under
// [quakemap.SourcePrefix]. Those that end in a space are followed by a part or a place.
const (
	noteLayout    = "layout "
	noteNumbers   = "numbers "
	noteAfter     = "after "     // key: how many bodies stand before it
	noteIndex     = "index "     // key with comments above it: how many keys stand before it
	notePlace     = "place "     // kept body: how many bodies stand before it
	noteText      = "text "      // kept body whose line ends are not the usual ones
	noteAboveBody = "aboveBody " // owner: a remark, by the place of the body
	noteAlignment = "alignment"  // face: numbers that its mapping does not give again
	noteBodies    = "bodies"     // owner: how many it was read with

	// These are on the level.
	noteEntities     = "entities"
	noteAboveEntity  = "aboveEntity " // a remark, by the place of the entity
	noteWorld        = "world"        // the place of worldspawn, if it is not the first
	noteEncoding     = "encoding"
	noteLineEnd      = "lineEnd"
	noteUsual        = "usual "
	noteDecimals     = "decimals"
	noteHeader       = "header"
	noteTail         = "tail"
	noteUnterminated = "unterminated"
)

const facePart = "face"

func keptPart(index int) string  { return "kept " + strconv.Itoa(index) }
func planePart(place int) string { return "plane " + strconv.Itoa(place) }

// note keeps a value unless it is empty.
func note(extra *document.Extras, name, value string) {
	if value != "" {
		keep(extra, quakemap.SourcePrefix+name, value)
	}
}

// noteCount keeps a number unless it is zero.
func noteCount(extra *document.Extras, name string, n int) {
	if n != 0 {
		note(extra, name, strconv.Itoa(n))
	}
}

func noteFormat(extra *document.Extras, part string, f syntax.Format) {
	if f != (syntax.Format{}) {
		note(extra, noteLayout+part, f.Layout)
		note(extra, noteNumbers+part, f.Spelling)
	}
}

func noteFormats(extra *document.Extras, formats syntax.Formats) {
	for _, part := range slices.Sorted(maps.Keys(formats)) {
		noteFormat(extra, part, formats[part])
	}
}

func noteRemarks(extra *document.Extras, name string, remarks syntax.Remarks) {
	for _, place := range slices.Sorted(maps.Keys(remarks)) {
		note(extra, name+strconv.Itoa(place), remarks[place])
	}
}

// notes holds the notes of one object by their names.
type notes map[string]string

func notesOf(extra document.Extras) (n notes) {
	for _, x := range extra {
		if name, ok := strings.CutPrefix(x.Key, quakemap.SourcePrefix); ok {
			if n == nil {
				n = notes{}
			}
			n[name] = x.Value
		}
	}
	return n
}

// count returns 0 for a note that is missing or is no number.
func (n notes) count(name string) int {
	count, err := strconv.Atoi(n[name])
	if err != nil {
		return 0
	}
	return count
}

func (n notes) format(part string) syntax.Format {
	return syntax.Format{Layout: n[noteLayout+part], Spelling: n[noteNumbers+part]}
}

func (n notes) formats() syntax.Formats {
	if len(n) == 0 {
		return nil
	}
	formats := syntax.Formats{}
	for name := range n {
		if kind, part, _ := strings.Cut(name, " "); kind+" " == noteLayout || kind+" " == noteNumbers {
			formats[part] = n.format(part)
		}
	}
	return formats
}

func (n notes) remarks(prefix string) (remarks syntax.Remarks) {
	for name, text := range n {
		number, ok := strings.CutPrefix(name, prefix)
		if !ok {
			continue
		}
		if place, err := strconv.Atoi(number); err == nil && place >= 0 && isCommentLines(text) {
			if remarks == nil {
				remarks = syntax.Remarks{}
			}
			remarks[place] = text
		}
	}
	return remarks
}

// isCommentLines reports whether a text is whole lines of blanks and comments.
func isCommentLines(text string) bool {
	_, ok := syntax.Comments(text)
	return ok && strings.TrimRight(text, "\r\n") != text
}

// keyParts names the keys of an entity as parts. A repeated one adds its count.
func keyParts(keys []syntax.Key) []string {
	parts, seen := make([]string, len(keys)), map[string]int{}
	for i, k := range keys {
		parts[i] = "key " + strconv.Quote(k.Name)
		seen[k.Name]++
		if seen[k.Name] > 1 {
			parts[i] += " " + strconv.Itoa(seen[k.Name])
		}
	}
	return parts
}

// noteEntity keeps how the braces and keys of an entity were written.
func noteEntity(extra *document.Extras, e *syntax.Entity) {
	noteCount(extra, noteBodies, e.Read)
	noteFormats(extra, e.Formats)
	noteRemarks(extra, noteAboveBody, e.Remarks)
	if !slices.ContainsFunc(e.Keys, func(k syntax.Key) bool { return k.Format != syntax.Format{} || k.After > 0 }) {
		return
	}
	for i, part := range keyParts(e.Keys) {
		k := e.Keys[i]
		noteFormat(extra, part, k.Format)
		noteCount(extra, noteAfter+part, k.After)
		if k.Format.HasLinesAbove() {
			note(extra, noteIndex+part, strconv.Itoa(i))
		}
	}
}

// formatted gives keys the formats that they were read with. The comments above a
// key that is gone stay in their place, as they often are about other keys too.
func (n notes) formatted(keys []syntax.Key) []syntax.Key {
	if len(n) == 0 {
		return keys
	}
	present := map[string]bool{}
	for i, part := range keyParts(keys) {
		keys[i].Format, keys[i].After = n.format(part), n.count(noteAfter+part)
		present[part] = true
	}
	gone := map[int]string{}
	for _, name := range slices.Sorted(maps.Keys(n)) {
		if part, ok := strings.CutPrefix(name, noteIndex); ok && !present[part] {
			gone[max(n.count(name), 0)] = part
		}
	}
	for _, i := range slices.Sorted(maps.Keys(gone)) {
		comments := syntax.Key{Format: n.format(gone[i]), After: n.count(noteAfter + gone[i]), Deleted: true}
		keys = slices.Insert(keys, min(i, len(keys)), comments)
	}
	return keys
}

// noteFile keeps what belongs to no entity. The comments at the top say which game
// a map is for, so they are more than a note.
func noteFile(extra *document.Extras, f *syntax.File) {
	comments, _ := syntax.Comments(f.Header)
	for _, comment := range comments {
		keep(extra, extraHeader, comment)
	}
	if f.Header != headerOf(comments, &f.Style) {
		note(extra, noteHeader, f.Header)
	}
	noteCount(extra, noteEntities, f.Read)
	note(extra, noteLineEnd, f.Style.LineEnd)
	for _, kind := range slices.Sorted(maps.Keys(f.Style.Layouts)) {
		note(extra, noteUsual+kind, f.Style.Layouts[kind])
	}
	var decimals []string
	for _, count := range f.Style.Decimals {
		decimals = append(decimals, strconv.Itoa(count))
	}
	note(extra, noteDecimals, strings.Join(decimals, " "))
	noteRemarks(extra, noteAboveEntity, f.Remarks)
	note(extra, noteTail, f.Tail)
	if f.Unterminated {
		note(extra, noteUnterminated, "1")
	}
}

func headerOf(comments []string, style *syntax.Style) string {
	if len(comments) == 0 {
		return ""
	}
	return style.Lines(strings.Join(comments, "\n") + "\n")
}

// file returns a map without entities that starts with the comments. Notes that
// could add more than blanks and comments to it are passed over.
func (n notes) file(comments []string) syntax.File {
	f := syntax.File{Style: syntax.Style{Layouts: map[string]string{}}, Unterminated: n[noteUnterminated] != ""}
	f.Remarks = n.remarks(noteAboveEntity)
	f.Read = max(n.count(noteEntities), 0)
	if strings.Trim(n[noteLineEnd], "\r\n") == "" {
		f.Style.LineEnd = n[noteLineEnd]
	}
	for name, layout := range n {
		if kind, ok := strings.CutPrefix(name, noteUsual); ok {
			f.Style.Layouts[kind] = layout
		}
	}
	for word := range strings.FieldsSeq(n[noteDecimals]) {
		if count, err := strconv.Atoi(word); err == nil {
			f.Style.Decimals = append(f.Style.Decimals, count)
		}
	}
	f.Header = headerOf(comments, &f.Style)
	header := n[noteHeader]
	if own, _ := syntax.Comments(header); isCommentLines(header) && slices.Equal(own, comments) {
		f.Header = header
	}
	if _, ok := syntax.Comments(n[noteTail]); ok {
		f.Tail = n[noteTail]
	}
	return f
}
