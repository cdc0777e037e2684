package document

// Locator finds the files that a level names by text, as a Quake map names its
// models and sounds. It is comparable, and safe for concurrent use.
type Locator interface {
	// Locate returns the file that a relative or a named path stands for, and any
	// other path as it is. The result is never relative.
	Locate(Path) Path
}

// Locator returns the level's locator, or nil if it has none.
func (l *Level) Locator() Locator { return l.locator }

// ShareLocator sets how the level finds the files that it names by text. It is not
// an edit. Like a change of the shared classes, it may alter any entity.
func (l *Level) ShareLocator(locator Locator) ChangeSet {
	l.locator = locator
	return ChangeSet{SharedClasses: true}
}
