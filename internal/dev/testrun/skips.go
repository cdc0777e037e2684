package main

import (
	"fmt"
	"slices"
	"strings"
)

// allowedSkip names a test that may be skipped, and the words that it must give as its reason.
type allowedSkip struct{ test, reason string }

type skipList []allowedSkip

// parseSkips reads lines of "FOLDER.TEST: REASON". The name * stands for any test.
func parseSkips(text string) (skipList, error) {
	var list skipList
	for n, line := range strings.Split(text, "\n") {
		line = strings.TrimSpace(line)
		if line == "" || line[0] == '#' {
			continue
		}
		test, reason, found := strings.Cut(line, ": ")
		if !found {
			return nil, fmt.Errorf("%d: expected a test's name, a colon and its reason", n+1)
		}
		list = append(list, allowedSkip{test, reason})
	}
	return list, nil
}

func (l skipList) allows(test, output string) bool {
	return slices.ContainsFunc(l, func(s allowedSkip) bool {
		return (s.test == "*" || s.test == test) && strings.Contains(output, s.reason)
	})
}
