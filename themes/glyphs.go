package themes

import "fmt"

// glyph is an icon as SVG path data on a 16×16 square. Upright and level lines
// lie on half pixels, and the edges of solids on whole ones, to stay sharp.
type glyph struct{ lines, solid string }

func box(x, y, w, h float64) string { return fmt.Sprintf("M%g %gh%gv%gh%gZ", x, y, w, h, -w) }

func circle(x, y, r float64) string {
	return fmt.Sprintf("M%[1]g %[2]gA%[3]g %[3]g 0 0 1 %[4]g %[2]gA%[3]g %[3]g 0 0 1 %[1]g %[2]gZ", x-r, y, r, x+r)
}

// Parts that several icons share.
var (
	corners = "M1.5 4V1.5H4M12 1.5H14.5V4M14.5 12V14.5H12M4 14.5H1.5V12"
	card    = "M3.5 1.5H12.5Q14.5 1.5 14.5 3.5V12.5Q14.5 14.5 12.5 14.5H3.5Q1.5 14.5 1.5 12.5V3.5Q1.5 1.5 3.5 1.5Z"
	tray    = "M2.5 10.5V14.5H14.5V10.5"
	window  = box(1.5, 2.5, 12, 10)
	ring    = circle(8, 8, 6.5)
	lens    = circle(6.5, 6.5, 4.8) + "M10.2 10.2L14.3 14.3"
)

var glyphs = map[Icon]glyph{
	IconSelect: {solid: "M3.5 1.5L13 9.2L8.9 9.7L11 14L9.1 14.9L7 10.6L3.5 13.3Z"},
	IconMove:   {lines: "M8.5 3V14M3 8.5H14", solid: "M8.5 1L11 4H6ZM8.5 16L6 13H11ZM1 8.5L4 6V11ZM16 8.5L13 11V6Z"},
	IconEntity: {lines: "M8 14.5C5 11.3 3.2 8.9 3.2 6.3A4.8 4.8 0 0 1 12.8 6.3C12.8 8.9 11 11.3 8 14.5Z", solid: circle(8, 6.3, 2)},
	IconBrush: {
		lines: "M8.5 1.5L14.5 4.5V11.5L8.5 14.5L2.5 11.5V4.5ZM2.5 4.5L8.5 7.5L14.5 4.5M8.5 7.5V14.5",
		solid: "M8.5 7.5L14.5 4.5V11.5L8.5 14.5Z",
	},
	IconStamp:   {lines: "M6.5 8.5V6.3A2.6 2.6 0 1 1 9.5 6.3V8.5M2.5 14.5H13.5", solid: "M4 8H12Q14 8 14 10V12H2V10Q2 8 4 8Z"},
	IconTerrain: {lines: "M1.5 1.5H6.5V6.5H1.5Z", solid: "M11 1H15V15H1V11Q1 9 3 9H6Q9 9 9 6V3Q9 1 11 1Z"},
	IconBucket: {
		lines: "M7 2.5L12.5 8L7 13.5L1.5 8ZM4.5 1.5L7.5 4.5",
		solid: "M1.5 8H12.5L7 13.5ZM13.5 10Q15.2 12.4 15.2 13.3A1.7 1.7 0 0 1 11.8 13.3Q11.8 12.4 13.5 10Z",
	},
	IconRectangle:  {lines: box(1.5, 3.5, 13, 9)},
	IconEllipse:    {lines: "M1.5 8A6.5 5 0 0 1 14.5 8A6.5 5 0 0 1 1.5 8Z"},
	IconLine:       {lines: "M3 13L13 3", solid: box(1, 11, 4, 4) + box(11, 1, 4, 4)},
	IconEraser:     {lines: "M9.5 2L14.5 7L8 13.5H4.5L1.5 10.5ZM8 13.5H14.5", solid: "M9.5 2L14.5 7L10.3 11.2L5.2 6.5Z"},
	IconSelectRect: {lines: corners + "M6.5 1.5H9.5M6.5 14.5H9.5M1.5 6.5V9.5M14.5 6.5V9.5"},
	IconWand: {
		lines: "M4.5 2V5M3 3.5H6M12.5 11V14M11 12.5H14",
		solid: "M1.3 13.2L8 6.5L9.5 8L2.8 14.7ZM11.5 0.5L12.6 3.4L15.5 4.5L12.6 5.6L11.5 8.5L10.4 5.6L7.5 4.5L10.4 3.4Z",
	},
	IconSelectSame: {lines: box(9.5, 1.5, 5, 5) + box(1.5, 9.5, 5, 5), solid: box(1, 1, 6, 6) + box(9, 9, 6, 6)},
	IconPicker: {
		lines: "M8.5 5L2.7 10.8L1.8 14.2L5.2 13.3L11 7.5M7 3.5L12.5 9", solid: "M8.3 4.5L11.2 1.6A2.25 2.25 0 0 1 14.4 4.8L11.5 7.7Z",
	},
	IconRaise:   {lines: "M8.5 7.5V1.5M5.5 4.5L8.5 1.5L11.5 4.5", solid: "M1 15V13H5V10H12V13H16V15Z"},
	IconLower:   {lines: "M8.5 1.5V8.5M5.5 5.5L8.5 8.5L11.5 5.5", solid: "M1 15V10H5V13H12V10H16V15Z"},
	IconFlatten: {lines: "M4.5 2V7.5M2.5 5.5L4.5 7.5L6.5 5.5M11.5 2V7.5M9.5 5.5L11.5 7.5L13.5 5.5", solid: box(1, 11, 14, 4)},
	IconSmooth: {
		lines: "M1.5 6.5C4.5 6.5 4.5 2 8 2C11.5 2 11.5 6.5 14.5 6.5", solid: "M1 11.5C4.5 11.5 4.5 7 8 7C11.5 7 11.5 11.5 15 11.5V15H1Z",
	},
	IconHeight:      {lines: "M3.5 1.5V8.5M1.5 3.5L3.5 1.5L5.5 3.5", solid: "M2 15V11H7V7H11V3H15V15Z"},
	IconFlipX:       {lines: "M8.5 1.5V14.5M11.5 4.5L15 12.5H11.5Z", solid: "M6 2.5V13H1Z"},
	IconFlipY:       {lines: "M1.5 8.5H14.5M4.5 11.5L12.5 15V11.5Z", solid: "M2.5 6H13V1Z"},
	IconRotateLeft:  {lines: "M4 4.5H8.5Q14.5 4.5 14.5 11", solid: "M1 4.5L5 1V8Z" + box(4, 9, 7, 6)},
	IconRotateRight: {lines: "M12 4.5H7.5Q1.5 4.5 1.5 11", solid: "M15 4.5L11 8V1Z" + box(5, 9, 7, 6)},
	IconRandom: {
		lines: card, solid: circle(5, 5, 1.25) + circle(11, 5, 1.25) + circle(8, 8, 1.25) + circle(5, 11, 1.25) + circle(11, 11, 1.25),
	},
	IconRotate:    {lines: "M13.2 5.5A5.7 5.7 0 1 0 13.5 9.8", solid: "M15 1.5V7H9.5Z" + circle(8, 8, 1.5)},
	IconScale:     {lines: "M1.5 6V1.5H14.5V14.5H10M8.5 7.5L12 4M8.5 4H12V7.5", solid: box(1, 8, 7, 7)},
	IconShear:     {lines: "M5.5 6.5H14.5L10.5 14.5H1.5ZM5 2.5H12", solid: "M15 2.5L11.5 0V5Z"},
	IconArray:     {lines: box(9.5, 1.5, 4, 4) + box(9.5, 9.5, 4, 4) + box(1.5, 1.5, 4, 4), solid: box(1, 9, 5, 5)},
	IconMirror:    {lines: "M8.5 1V4M8.5 6.5V9.5M8.5 12V15M11.5 4.5H15V12.5H13V8.5H11.5Z", solid: "M6 4H1V13H4V9H6Z"},
	IconClip:      {lines: "M12.5 1L3.5 15M7.5 3.5H1.5V12.5H2", solid: "M13 3H15V13H6.6Z"},
	IconVertex:    {lines: box(3.5, 3.5, 10, 10), solid: box(1, 1, 6, 6)},
	IconEdge:      {lines: box(3.5, 2.5, 10, 11), solid: box(1, 1, 4, 14)},
	IconFace:      {lines: box(1.5, 1.5, 13, 13), solid: box(4, 4, 8, 8)},
	IconWedge:     {lines: "M1.5 13.5L14.5 3.5V13.5Z"},
	IconCylinder:  {lines: "M2.5 4A5.5 2.5 0 0 1 13.5 4A5.5 2.5 0 0 1 2.5 4V12A5.5 2.5 0 0 0 13.5 12V4"},
	IconCone:      {lines: "M8 1.5L2.5 12A5.5 2.5 0 0 0 13.5 12Z"},
	IconSphere:    {lines: ring + "M1.5 8A6.5 2.8 0 0 0 14.5 8"},
	IconStairs:    {lines: "M1.5 14.5V10.5H5.5V6.5H9.5V2.5H14.5V14.5Z"},
	IconArch:      {lines: "M1.5 14.5V8A6.5 6.5 0 0 1 14.5 8V14.5H11.5V8A3.5 3.5 0 0 0 4.5 8V14.5Z"},
	IconSubtract:  {lines: box(6.5, 6.5, 8, 8), solid: "M1 1H11V5H5V11H1Z"},
	IconIntersect: {lines: box(1.5, 1.5, 9, 9) + box(5.5, 5.5, 9, 9), solid: box(6, 6, 5, 5)},
	IconMerge:     {lines: "M1.5 1.5H8.5L14.5 7.5V14.5H7.5L1.5 8.5Z", solid: box(1, 1, 7, 7) + box(8, 8, 7, 7)},
	IconHollow:    {solid: "M1 1H15V15H1ZM4 4V12H12V4Z"},
	IconTextureLock: {
		lines: "M9.5 10V8.5A2 2 0 0 1 13.5 8.5V10",
		solid: box(1, 1, 3, 3) + box(7, 1, 3, 3) + box(4, 4, 3, 3) + box(1, 7, 3, 3) + box(8, 10, 7, 5),
	},
	IconPatch: {
		lines: "M2.5 5.5Q8 -0.5 13.5 5.5V13.5Q8 7.5 2.5 13.5ZM8 2.5V10.5",
		solid: box(1, 4, 3, 3) + box(12, 4, 3, 3) + box(1, 12, 3, 3) + box(12, 12, 3, 3),
	},
	IconScatter: {lines: "M5.5 11V14.5M12 12V14.5M1 14.5H15", solid: "M5.5 1L8.5 6H7.3L10 11H1L3.7 6H2.5ZM12 5L15 12H10.9L10 9.6Z"},
	IconCordon:  {lines: "M4.5 1V11.5H15M1 4.5H11.5V15", solid: box(6, 6, 4, 4)},
	IconFilter:  {lines: "M1.5 2.5H14.5L9.5 8.5V14L6.5 12V8.5Z"},
	IconIsolate: {
		lines: "M1.5 1.5L4 4M14.5 1.5L12 4M1.5 14.5L4 12M14.5 14.5L12 12M8 1V2.5M8 13.5V15M1 8H2.5M13.5 8H15", solid: box(5, 5, 6, 6),
	},
	IconEye:          {lines: "M1 8Q3.7 3.5 8 3.5Q12.3 3.5 15 8Q12.3 12.5 8 12.5Q3.7 12.5 1 8Z", solid: circle(8, 8, 2.4)},
	IconEyeOff:       {lines: "M1.5 6Q4 10 8 10Q12 10 14.5 6M3.3 8.3L1.7 10.3M6.3 10L5.6 12.4M9.7 10L10.4 12.4M12.7 8.3L14.3 10.3"},
	IconLock:         {lines: "M5.5 7V4.5A2.5 2.5 0 0 1 10.5 4.5V7", solid: "M3 7H13V14H3ZM7 9V12H9V9Z"},
	IconUnlock:       {lines: box(2.5, 7.5, 9, 6) + "M9.5 7V4.5A2.5 2.5 0 0 1 14.5 4.5V5.5"},
	IconTileLayer:    {solid: box(2, 2, 5, 5) + box(8, 2, 5, 5) + box(2, 8, 5, 5) + box(8, 8, 5, 5)},
	IconValueLayer:   {lines: card + "M6.8 4L5.8 12M10.2 4L9.2 12M4.5 6.5H12M4 9.5H11.5"},
	IconTerrainLayer: {lines: "M1 13.5L6 3L9.5 10L11.5 7L15 13.5Z", solid: "M6 3L8 7L6.8 6.4L5.6 7.6L4.3 6.6Z"},
	IconImageLayer:   {lines: box(1.5, 2.5, 13, 11), solid: "M1.5 12L5.5 7L9 11L11 9L14.5 12.5V13.5H1.5Z" + circle(11, 5.8, 1.4)},
	IconObjectLayer:  {lines: circle(4.5, 11.5, 2.9) + box(9.5, 9.5, 5, 5), solid: "M8 1L12 7.5H4Z"},
	IconFolder:       {lines: "M1.5 2.5H6L7.5 4.5H14.5V13.5H1.5Z"},
	IconGroup:        {lines: corners, solid: box(4, 4, 4, 4) + circle(10, 10, 2.4)},
	IconTileset: {
		lines: box(1.5, 1.5, 12, 12) + "M5.5 1.5V13.5M9.5 1.5V13.5M1.5 5.5H13.5M1.5 9.5H13.5",
		solid: box(2, 2, 4, 4) + box(10, 6, 4, 4) + box(6, 10, 4, 4),
	},
	IconPalette: {
		lines: "M8 14.5A6.5 6.5 0 1 1 14.5 8Q14.5 10.5 12 10.5H10.5Q8.8 10.5 9.3 12.3Q9.9 14.5 8 14.5Z",
		solid: circle(4.6, 8.8, 1.1) + circle(5.6, 5.4, 1.1) + circle(9, 4.4, 1.1) + circle(11.6, 7, 1.1),
	},
	IconCatalog:   {lines: "M7.5 3.5H14.5M7.5 8.5H14.5M7.5 13.5H14.5", solid: box(2, 2, 3, 3) + box(2, 7, 3, 3) + box(2, 12, 3, 3)},
	IconLevel:     {lines: "M1.5 3.5L5.5 2L10.5 4L14.5 2.5V12.5L10.5 14L5.5 12L1.5 13.5ZM5.5 2V12M10.5 4V14"},
	IconCollision: {lines: "M8 1.5L13.5 3.5V8Q13.5 12.3 8 14.5Q2.5 12.3 2.5 8V3.5Z", solid: "M8 1.5L13.5 3.5V8Q13.5 12.3 8 14.5Z"},
	IconAnimation: {
		lines: box(1.5, 2.5, 13, 11) + "M4.5 2.5V13.5M11.5 2.5V13.5M1.5 6.5H4.5M1.5 9.5H4.5M11.5 6.5H14.5M11.5 9.5H14.5",
		solid: "M6.5 5.5L10.2 8L6.5 10.5Z",
	},
	IconWire:      {lines: "M4 12.5C10 12.5 6 3.5 12 3.5", solid: circle(3, 12.5, 2.2) + circle(13, 3.5, 2.2)},
	IconLink:      {lines: "M6 10L10 6M7 4.5L8.7 2.8A3.15 3.15 0 0 1 13.2 7.3L11.5 9M9 11.5L7.3 13.2A3.15 3.15 0 0 1 2.8 8.7L4.5 7"},
	IconAdd:       {lines: "M8.5 3.5V13.5M3.5 8.5H13.5"},
	IconRemove:    {lines: "M3.5 8.5H13.5"},
	IconDelete:    {lines: "M2.5 3.5H13.5M5.5 3.5V1.5H10.5V3.5M3.5 3.5L4.3 14.5H11.7L12.5 3.5M6.5 6.5V11.5M9.5 6.5V11.5"},
	IconDuplicate: {lines: box(5.5, 5.5, 9, 9) + "M3.5 10.5H1.5V1.5H10.5V3.5"},
	IconUp:        {lines: "M8.5 13.5V2.5M4 7L8.5 2.5L13 7"},
	IconDown:      {lines: "M8.5 2.5V13.5M4 9L8.5 13.5L13 9"},
	IconEdit:      {lines: "M11 2L14 5L5.5 13.5L1.8 14.2L2.5 10.5ZM9 4L12 7"},
	IconClose:     {lines: "M4 4L12 12M12 4L4 12"},
	IconSearch:    {lines: lens},
	IconUndo:      {lines: "M2.5 5.5H9.5A4 4 0 0 1 9.5 13.5H5.5M5.5 2.5L2.5 5.5L5.5 8.5"},
	IconRedo:      {lines: "M13.5 5.5H6.5A4 4 0 0 0 6.5 13.5H10.5M10.5 2.5L13.5 5.5L10.5 8.5"},
	IconNew:       {lines: "M2.5 1.5H9.5L13.5 5.5V14.5H2.5ZM9.5 1.5V5.5H13.5M7.5 7.5V11.5M5.5 9.5H9.5"},
	IconOpen:      {lines: "M1.5 13.5V2.5H5.5L7 4.5H12.5V7.5M1.5 13.5L4 7.5H15L12.5 13.5Z"},
	IconSave:      {lines: "M1.5 1.5H11.5L14.5 4.5V14.5H1.5ZM4.5 14.5V9.5H11.5V14.5", solid: box(4, 2, 6, 4)},
	IconSettings: {
		lines: "M1.5 3.5H14.5M1.5 8.5H14.5M1.5 13.5H14.5", solid: circle(10.5, 3.5, 2) + circle(5, 8.5, 2) + circle(9, 13.5, 2),
	},
	IconReset:    {lines: "M2.8 5.5A5.7 5.7 0 1 1 2.5 9.8M2.5 1.5V5.5H6.5"},
	IconHome:     {lines: "M1.5 8L8 1.8L14.5 8M3.5 6.5V14.5H6.5V9.5H9.5V14.5H12.5V6.5"},
	IconImport:   {lines: tray + "M8.5 1.5V10.5M5 7L8.5 10.5L12 7"},
	IconExport:   {lines: tray + "M8.5 10.5V1.5M5 5L8.5 1.5L12 5"},
	IconMore:     {solid: circle(3, 8, 1.4) + circle(8, 8, 1.4) + circle(13, 8, 1.4)},
	IconPlay:     {solid: "M4 2L14 8L4 14Z"},
	IconStop:     {solid: "M3 3L13 3L13 13L3 13Z"},
	IconPause:    {solid: box(4, 3, 3, 10) + box(9, 3, 3, 10)},
	IconRewind:   {solid: "M8 3L1 8L8 13ZM15 3L8 8L15 13Z"},
	IconStepBack: {solid: "M9 3L2 8L9 13Z" + box(11, 3, 2, 10)},
	IconStepOn:   {solid: "M7 3L14 8L7 13Z" + box(3, 3, 2, 10)},
	IconWorld:    {lines: box(1.5, 2.5, 8, 5) + box(9.5, 4.5, 5, 9), solid: box(4, 9, 4, 4)},
	IconGrid:     {lines: "M5.5 1.5V14.5M10.5 1.5V14.5M1.5 5.5H14.5M1.5 10.5H14.5"},
	IconSnap: {
		lines: "M2.5 2.5H5.5V8.5A2.5 2.5 0 0 0 10.5 8.5V2.5H13.5V8.5A5.5 5.5 0 0 1 2.5 8.5Z", solid: box(2, 2, 4, 4) + box(10, 2, 4, 4),
	},
	IconMaximize: {lines: "M9.5 2.5H13.5V6.5M13.5 2.5L9.5 6.5M6.5 13.5H2.5V9.5M2.5 13.5L6.5 9.5"},
	IconRestore:  {lines: "M13.5 6.5H9.5V2.5M14 2L9.5 6.5M2.5 9.5H6.5V13.5M2 14L6.5 9.5"},
	IconFrame:    {lines: corners + circle(8, 8, 2.6)},
	IconViews1:   {lines: window},
	IconViews2:   {lines: window + "M7.5 2.5V12.5"},
	IconViews3:   {lines: window + "M7.5 2.5V12.5M7.5 7.5H13.5"},
	IconViews4:   {lines: window + "M7.5 2.5V12.5M1.5 7.5H13.5"},
	IconParallax: {lines: "M1.5 7.5L5.5 2.5L8.5 6L11 3.5L14.5 7.5", solid: "M1 14V12.5L5 8.5L8 11.5L11 8L15 12.5V14Z"},
	IconDim:      {lines: ring, solid: "M8 1.5A6.5 6.5 0 0 1 8 14.5Z"},
	IconScreen:   {lines: box(1.5, 2.5, 13, 9) + "M4.5 14.5H11.5", solid: box(7, 12, 2, 2)},
	IconZoomIn:   {lines: lens + "M4.5 6.5H8.5M6.5 4.5V8.5"},
	IconZoomOut:  {lines: lens + "M4.5 6.5H8.5"},
	IconRules: {
		lines: box(6.5, 1.5, 3, 3) + box(1.5, 6.5, 3, 3) + box(11.5, 6.5, 3, 3),
		solid: box(6, 6, 4, 4) + box(1, 11, 4, 4) + box(6, 11, 4, 4) + box(11, 11, 4, 4),
	},
	IconScript:       {lines: "M5 4.5L1.5 8L5 11.5M11 4.5L14.5 8L11 11.5M9.2 2.5L6.8 13.5"},
	IconPin:          {lines: "M8.5 10V15M5 1.5H12", solid: "M6 2H11V6.5L13.5 10H3.5L6 6.5Z"},
	IconLearn:        {lines: "M6 11.5V10.3A4.7 4.7 0 1 1 11 10.3V11.5Z", solid: box(6, 13, 5, 2)},
	IconWarning:      {lines: "M8 1.8L15 14.5H1Z", solid: box(7, 6, 2, 4) + box(7, 11, 2, 2)},
	IconError:        {lines: ring + "M5.5 5.5L10.5 10.5M10.5 5.5L5.5 10.5"},
	IconInfo:         {lines: ring, solid: box(7, 4, 2, 2) + box(7, 7, 2, 5)},
	IconCheck:        {lines: "M2.5 8.5L6 12L13.5 4"},
	IconChevronDown:  {lines: "M4.5 6.5L8 10L11.5 6.5"},
	IconChevronRight: {lines: "M6.5 4.5L10 8L6.5 11.5"},
	IconChevronUp:    {lines: "M4.5 9.5L8 6L11.5 9.5"},
}
