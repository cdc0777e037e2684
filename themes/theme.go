// Package themes holds the editor's look: a dark and a light Fyne theme, and
// one set of icons that takes its colour from whichever is in use.
package themes

import (
	"image/color"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"
)

// Dark returns the dark theme. It ignores the system's variant.
func Dark() fyne.Theme { return compact{theme.VariantDark} }

// Light returns the light theme. It ignores the system's variant.
func Light() fyne.Theme { return compact{theme.VariantLight} }

type compact struct{ variant fyne.ThemeVariant }

// colors holds 0xRRGGBBAA values. Hover, pressed, focus and selection are
// translucent because Fyne lays them over other colours.
var colors = map[fyne.ThemeColorName]struct{ dark, light uint32 }{
	theme.ColorNameBackground:          {0x23262bff, 0xf1f2f4ff},
	theme.ColorNameHeaderBackground:    {0x1a1c20ff, 0xdfe2e7ff},
	theme.ColorNameMenuBackground:      {0x2b2f36ff, 0xffffffff},
	theme.ColorNameOverlayBackground:   {0x282c32ff, 0xf1f2f4ff},
	theme.ColorNameInputBackground:     {0x17191cff, 0xffffffff},
	theme.ColorNameInputBorder:         {0x434953ff, 0xb4bac4ff},
	theme.ColorNameButton:              {0x363b44ff, 0xd8dce3ff},
	theme.ColorNameDisabledButton:      {0x2a2d33ff, 0xe7e9edff},
	theme.ColorNameSeparator:           {0x33373fff, 0xcfd3daff},
	theme.ColorNameForeground:          {0xd9dde3ff, 0x22262dff},
	theme.ColorNamePlaceHolder:         {0x9199a5ff, 0x5c6572ff},
	theme.ColorNameDisabled:            {0x737b87ff, 0x808894ff},
	theme.ColorNamePrimary:             {0x4c9affff, 0x1463d0ff},
	theme.ColorNameHyperlink:           {0x6fb0ffff, 0x1463d0ff},
	theme.ColorNameForegroundOnPrimary: {0x0a1526ff, 0xffffffff},
	theme.ColorNameError:               {0xff7070ff, 0xc42b2bff},
	theme.ColorNameForegroundOnError:   {0x260a0aff, 0xffffffff},
	theme.ColorNameWarning:             {0xf2b84bff, 0x965a00ff},
	theme.ColorNameForegroundOnWarning: {0x261a04ff, 0xffffffff},
	theme.ColorNameSuccess:             {0x5fd38aff, 0x17753dff},
	theme.ColorNameForegroundOnSuccess: {0x07210fff, 0xffffffff},
	theme.ColorNameHover:               {0xffffff16, 0x10203814},
	theme.ColorNamePressed:             {0xffffff2c, 0x1020382a},
	theme.ColorNameFocus:               {0x4c9aff48, 0x1463d038},
	theme.ColorNameSelection:           {0x4c9aff50, 0x1463d038},
	theme.ColorNameScrollBar:           {0xffffff48, 0x10203858},
	theme.ColorNameScrollBarBackground: {0x00000028, 0x10203810},
	theme.ColorNameShadow:              {0x00000060, 0x10203830},
}

var sizes = map[fyne.ThemeSizeName]float32{
	theme.SizeNameText:               12,
	theme.SizeNameCaptionText:        11,
	theme.SizeNameSubHeadingText:     14,
	theme.SizeNameHeadingText:        18,
	theme.SizeNameInlineIcon:         16,
	theme.SizeNamePadding:            2,
	theme.SizeNameInnerPadding:       4,
	theme.SizeNameLineSpacing:        2,
	theme.SizeNameScrollBar:          9,
	theme.SizeNameScrollBarSmall:     3,
	theme.SizeNameScrollBarRadius:    2,
	theme.SizeNameSeparatorThickness: 1,
	theme.SizeNameInputBorder:        1,
	theme.SizeNameInputRadius:        3,
	theme.SizeNameSelectionRadius:    2,
}

func (c compact) Color(name fyne.ThemeColorName, _ fyne.ThemeVariant) color.Color {
	pair, ok := colors[name]
	if !ok {
		return theme.DefaultTheme().Color(name, c.variant)
	}
	v := pair.dark
	if c.variant == theme.VariantLight {
		v = pair.light
	}
	return color.NRGBA{R: uint8(v >> 24), G: uint8(v >> 16), B: uint8(v >> 8), A: uint8(v)}
}

func (compact) Size(name fyne.ThemeSizeName) float32 {
	if size, ok := sizes[name]; ok {
		return size
	}
	return theme.DefaultTheme().Size(name)
}

func (compact) Font(style fyne.TextStyle) fyne.Resource { return theme.DefaultTheme().Font(style) }

// stockIcons are those that Fyne's own widgets draw beside ours.
var stockIcons = map[fyne.ThemeIconName]Icon{
	theme.IconNameArrowDropDown: IconChevronDown,
	theme.IconNameArrowDropUp:   IconChevronUp,
	theme.IconNameMenuExpand:    IconChevronRight,
	theme.IconNameNavigateNext:  IconChevronRight,
	theme.IconNameMoveDown:      IconChevronDown,
	theme.IconNameCancel:        IconClose,
	theme.IconNameConfirm:       IconCheck,
	theme.IconNameContentAdd:    IconAdd,
	theme.IconNameSearch:        IconSearch,
}

func (compact) Icon(name fyne.ThemeIconName) fyne.Resource {
	if icon, ok := stockIcons[name]; ok {
		return icon.Resource()
	}
	return theme.DefaultTheme().Icon(name)
}
