package kit

import (
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"
)

var (
	// wordStart finds where a word begins within "maxHealth" or "HPBonus".
	wordStart = regexp.MustCompile(`(\p{Ll})(\p{Lu})|(\p{Lu})(\p{Lu}\p{Ll}{2})`)
	// abbreviation finds a word that keeps its capitals, such as "HP", "NPCs" or "X".
	abbreviation = regexp.MustCompile(`^\p{Lu}(\p{Lu}|\d|$)`)
	// listItem finds a line that stands by itself, such as "- loud", "2 = silver" or `"wait" is the delay`.
	listItem = regexp.MustCompile(`^([-*•"]|-?\d+\s*[-=:.)]|\S+\s*[=:]\s)`)
)

// Words returns the name of a field as a label: "attack_sprite" and "attackSprite" give "Attack sprite".
// Abbreviations in capitals stay as they are, and so does a name that is already several words.
func Words(name string) string {
	if strings.Contains(name, " ") {
		return Sentence(name)
	}
	words := strings.FieldsFunc(wordStart.ReplaceAllString(name, "$1$3 $2$4"), func(r rune) bool { return r == ' ' || r == '_' })
	for i, word := range words {
		if !abbreviation.MatchString(word) {
			words[i] = strings.ToLower(word)
		}
	}
	if len(words) == 0 {
		return name
	}
	return Sentence(strings.Join(words, " "))
}

// Paragraphs splits a text whose author broke the lines by hand, as in an FGD file, into paragraphs that can be
// wrapped to any width. A blank line ends a paragraph, and each item of a list is one.
func Paragraphs(text string) (paragraphs []string) {
	const fullLine = 50 // a shorter one was ended on purpose
	previous := ""
	for line := range strings.Lines(text) {
		line = strings.Join(strings.Fields(line), " ")
		first, _ := utf8.DecodeRuneInString(line)
		switch {
		case line == "":
		case previous != "" && !listItem.MatchString(line) && (unicode.IsLower(first) || len(previous) >= fullLine):
			paragraphs[len(paragraphs)-1] += " " + line
		default:
			paragraphs = append(paragraphs, line)
		}
		previous = line
	}
	return paragraphs
}
