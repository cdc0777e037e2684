package document

// Behaviors is a set of behaviours: the parts that entities can take in play.
type Behaviors interface {
	// Classes returns the class of each behaviour.
	Classes() []*Class
}

// ShareBehaviors sets the behaviours that the level's entities can have. With nil,
// they have the built-in ones. It is not an edit.
func (l *Level) ShareBehaviors(behaviors Behaviors) ChangeSet {
	l.behaviors = behaviors
	return ChangeSet{SharedClasses: true}
}

// Behaviors returns what [Level.ShareBehaviors] was last given.
func (l *Level) Behaviors() Behaviors { return l.behaviors }
