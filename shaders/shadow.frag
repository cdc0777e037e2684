// A caster of shadows leaves only its depth. With HOLES it is a face and with LOOKS a
// tile or a sprite, whose art lets light through where it is mostly clear.
#if defined(HOLES)
in vec2 vAt;
in vec4 vColor;
uniform sampler2D uPicture;
#elif defined(LOOKS)
in vec2 vAt;
flat in uvec2 vRegion;
flat in vec2 vLastRepeat;
#endif

void main() {
#if defined(HOLES)
	if (texture(uPicture, vAt).a * vColor.a <= 0.5) discard;
#elif defined(LOOKS)
	vec2 within = vAt - clamp(floor(vAt), vec2(0.0), vLastRepeat);
	if (texelOf(vRegion, ivec2(within * vec2(sizeOf(vRegion))), 0, 0u).a <= 0.5) discard;
#endif
}
