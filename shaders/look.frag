// A sprite; with LOOKS, a tile, which may repeat and lose its corners; with SMOOTH, an icon.
in vec2 vAt;
flat in uvec2 vRegion;
flat in uint vPalette;
flat in vec4 vColor;
#ifdef LOOKS
flat in vec2 vLastRepeat;
flat in vec2 vCut;
#endif
#if defined(LIT) && defined(LOOKS)
flat in vec3 vNormal;
#elif defined(LIT)
in vec2 vAside;
#endif

void main() {
	vec2 size = vec2(sizeOf(vRegion));
	float shrunk = shrinkage(vAt * size);
#ifdef SMOOTH
	int reduction = reductionOf(vRegion, shrunk - 0.3);
	int stride = 1 << reduction;
	vec2 p = vAt * size / float(stride) - 0.5, f = fract(p);
	ivec2 at = ivec2(floor(p)) * stride;
	vec4 color = mix(
		mix(texelOf(vRegion, at, reduction, vPalette), texelOf(vRegion, at + ivec2(stride, 0), reduction, vPalette), f.x),
		mix(texelOf(vRegion, at + ivec2(0, stride), reduction, vPalette), texelOf(vRegion, at + stride, reduction, vPalette), f.x),
		f.y);
#elif defined(LOOKS)
	vec2 within = vAt - clamp(floor(vAt), vec2(0.0), vLastRepeat);
	vec4 color = texelOf(vRegion, ivec2(within * size), reductionOf(vRegion, shrunk), vPalette);
	if (dot(abs(2.0 * vAt - 1.0), vCut) > 1.0) discard;
#else
	vec4 color = texelOf(vRegion, ivec2(vAt * size), reductionOf(vRegion, shrunk), vPalette);
#endif
	if (color.a <= uCutoff) discard;
	fragment = color * vColor;
#ifdef LOOKS
	describe(vNormal, TAKES_LIGHT);
#else
	// It is too short to count as a normal, and its length is the square root of the way's.
	describe(vec3(vAside * min(inversesqrt(length(vAside) + 1e-6) / 64.0, 0.3 / (length(vAside) + 1e-6)), 0.0), TAKES_LIGHT);
#endif
}
