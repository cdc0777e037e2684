package ruleedit

import "fio-editor/ui/internal/kit"

func (s subject) fileRows(f *kit.Form) {}
