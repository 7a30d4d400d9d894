// Written by scripts/fit_math.py. Coefficients come lowest first. In a quotient, a
// polynomial that starts with exactly 1 is given without it, divided by its variable.

#if DOUBLE

// e^r = 1 + r P(r), within 2^-57.8
#define EXP_P(v) HORNER11(v, 0x1.p0, 0x1.000000000000bp-1, 0x1.5555555555515p-3, \
    0x1.5555555550295p-5, 0x1.11111111213d6p-7, 0x1.6c16c1852fa05p-10, 0x1.a01a014c683a9p-13, \
    0x1.a01997ba92828p-16, 0x1.71dedb248e19fp-19, 0x1.28af4eb44f04ap-22, 0x1.adf2825cd0058p-26)

// 2^r = 1 + r P(r), within 2^-57.4
#define EXP2_P(v) HORNER11(v, 0x1.62e42fefa39efp-1, 0x1.ebfbdff82c5a4p-3, 0x1.c6b08d704a127p-5, \
    0x1.3b2ab6fba01a9p-7, 0x1.5d87fe78a002bp-10, 0x1.4309130ec1a4dp-13, 0x1.ffcbfc5e5f51bp-17, \
    0x1.62bfc7cdc4eddp-20, 0x1.b525355d7649dp-24, 0x1.e61b08abdc317p-28, 0x1.e95580d76f736p-32)

// 10^r = 1 + r P(r), within 2^-57.3
#define EXP10_P(v) HORNER11(v, 0x1.26bb1bbb55516p1, 0x1.53524c73cea77p1, 0x1.0470591de2b44p1, \
    0x1.2bd7609fd505bp0, 0x1.1429ffd220f74p-1, 0x1.a7ed70a1a5bd1p-3, 0x1.16e4dee66c07dp-4, \
    0x1.41165ebeea674p-6, 0x1.4899ef9219e38p-8, 0x1.2f7405552503p-10, 0x1.f74919253084bp-13)

// e^r - 1 = r + r^2 P(r), within 2^-55.5
#define EXPM1_P(v) HORNER10(v, 0x1.0000000000005p-1, 0x1.555555555553fp-3, 0x1.555555555211p-5, \
    0x1.11111111177ep-7, 0x1.6c16c17f2e3b2p-10, 0x1.a01a017d866cdp-13, 0x1.a019a6a2edd7ep-16, \
    0x1.71de748074c71p-19, 0x1.28a28eeeba867p-22, 0x1.ae8b63041cecfp-26)

// sinh r = r + r z P(z), z = r^2, within 2^-61.7
#define SINH_P(v) HORNER5(v, 0x1.5555555555559p-3, 0x1.111111110f654p-7, 0x1.a01a01b003c8cp-13, \
    0x1.71ddf80f2f279p-19, 0x1.af5f2b8b7af2cp-26)

// cosh r = 1 + z P(z), z = r^2, within 2^-58.0
#define COSH_P(v) HORNER5(v, 0x1.000000000000cp-1, 0x1.555555554fe01p-5, 0x1.6c16c18608b9bp-10, \
    0x1.a01995b543905p-16, 0x1.28b0fc657648ap-22)

// log((2 + s) / (2 - s)) = s + s z P(z), z = s^2, within 2^-59.5
#define LOG_P(v) HORNER7(v, 0x1.5555555555592p-4, 0x1.999999997ff69p-7, 0x1.24924941dad4ep-9, \
    0x1.c71c521a819c1p-12, 0x1.74663b8d295c2p-14, 0x1.39a20de4527dbp-16, 0x1.2f023af6d704cp-18)

// log((2 + s) / (2 - s)) = s + s z / 12 + s z^2 P(z), z = s^2, within 2^-66.3
#define POW_LOG_P(v) HORNER7(v, 0x1.9999999999b3p-7, 0x1.2492492457d7bp-9, 0x1.c71c722d62836p-12, \
    0x1.745ce9e4fa1ep-14, 0x1.3b1eebb5de83dp-16, 0x1.0f7ff21c5eb15p-18, 0x1.0e42578311e8ep-20)

// sin r = r + r z P(z), z = r^2, within 2^-61.6
#define SIN_P(v) HORNER8(v, -0x1.5555555555555p-3, 0x1.11111111110c9p-7, -0x1.a01a01a014ebp-13, \
    0x1.71de3a52aa6p-19, -0x1.ae6454d9222c5p-26, 0x1.6123ce3c76124p-33, -0x1.ae43d5fdb43e2p-41, \
    0x1.883b4be5ad937p-49)

// tan r = r P(z) / Q(z), z = r^2, within 2^-61.3
#define TAN_P(v) HORNER3(v, -0x1.112b255421cfp-3, 0x1.c0e66be8a7095p-9, -0x1.2ba78ef659374p-16)
#define TAN_Q(v) HORNER4(v, -0x1.ddeae7ff663cdp-2, 0x1.a4791a46ad97cp-6, -0x1.46f3ed440ffe3p-12, \
    0x1.0b7105c64cf2ap-21)

// asin s = s + s z P(z), z = s^2, within 2^-55.9
#define ASIN_P(v) HORNER12(v, 0x1.555555555539p-3, 0x1.333333336e805p-4, 0x1.6db6db427aedp-5, \
    0x1.f1c72c38be52fp-6, 0x1.6e89f446604fap-6, 0x1.1c6be14294576p-6, 0x1.c6fdc99fc5cacp-7, \
    0x1.8ec2c77fee622p-7, 0x1.abd12c4466d9cp-8, 0x1.3ff36be5fac8cp-6, -0x1.09d136da67a6ap-6, \
    0x1.056cc2f12336bp-5)

// atan t = t + t z P(z), z = t^2, within 2^-55.0
#define ATAN_P(v) HORNER19(v, -0x1.555555555544cp-2, 0x1.9999999984109p-3, -0x1.2492491fa1ef7p-3, \
    0x1.c71c709e10c85p-4, -0x1.745d02305fe79p-4, 0x1.3b12b2e18d93ap-4, -0x1.11089cca29098p-4, \
    0x1.e17814c3224eap-5, -0x1.ad32b05627f96p-5, 0x1.7ee3d7a24490cp-5, -0x1.4f44da8311802p-5, \
    0x1.17155ba2789d7p-5, -0x1.a7254cf15602ap-6, 0x1.162ad4bb207ep-6, -0x1.2cf53ebc76da6p-7, \
    0x1.f967eddf23b2p-9, -0x1.312690d78a3b6p-10, 0x1.d3b4410266dc2p-13, -0x1.53dffc0fb5ad7p-16)

// erf a = 1 - e^(-a P(a) / Q(a)), within 2^-56.0
#define ERF_P(v) HORNER9(v, 0x1.20dd750429b6dp0, 0x1.448288b661b42p1, 0x1.5897ad6116ddp1, \
    0x1.bbd5132a99fdbp0, 0x1.75f7302fcfbd7p-1, 0x1.9ff7867d10a82p-3, 0x1.239e33c1746d9p-5, \
    0x1.c1a7a63b304c6p-9, 0x1.f760955d1e8ddp-14)
#define ERF_Q(v) HORNER7(v, 0x1.aebf0c991f212p0, 0x1.586f6e3c52facp0, 0x1.483bcdac6a69bp-1, \
    0x1.88c1c4936c94bp-3, 0x1.1ef73a45fb807p-5, 0x1.c1553feaa552ap-9, 0x1.f7771217dc17p-14)

// erfc a = e^(-a^2) P(a) / Q(a), within 2^-53.6
#define ERFC_P(v) HORNER9(v, 0x1.186aa525ab553p1, 0x1.2fe8257e120a4p1, 0x1.a27f3ad30e16fp0, \
    0x1.8f87f7c59502bp-1, 0x1.111af603ff748p-2, 0x1.0b4e4047f9cdcp-4, 0x1.6a780eafaca3fp-7, \
    0x1.374c1a810900dp-10, 0x1.05c33511bc1bcp-14)
#define ERFC_Q(v) HORNER10(v, 0x1.a8d95fa7c02f5p1, 0x1.47a61b7a4fd78p2, 0x1.360e56ca78ad8p2, \
    0x1.8fe6861df136bp1, 0x1.709c952de1289p0, 0x1.ee0c61cf1e931p-2, 0x1.de18fb68acbdep-4, \
    0x1.4222ccfc21b73p-6, 0x1.13e149b36975fp-9, 0x1.cff645be63e76p-14)

// 1 / gamma(1 + f) = 1 + f P(f), within 2^-57.5
#define GAMMA_P(v) HORNER16(v, 0x1.2788cfc6fb619p-1, -0x1.4fcf4026afa2ep-1, -0x1.5815e8fa270cfp-5, \
    0x1.5512320b4400dp-3, -0x1.59af103c3234fp-5, -0x1.3b4af2848ea01p-7, 0x1.d919c5268989dp-8, \
    -0x1.317112c898fb2p-10, -0x1.c364fc14525d4p-13, 0x1.0c8a773374316p-13, -0x1.51cf187d2bc7fp-16, \
    -0x1.4fa92408ebb53p-20, 0x1.304af049b56b4p-20, -0x1.b9f54ffb5252fp-23, 0x1.4e015bd557e89p-28, \
    0x1.67a14d98f1fbcp-28)

// log gamma x = (x - 1/2) log x - x + log(2 pi) / 2 + P(1 / x^2) / x, within 2^-56.7
#define STIRLING_P(v) HORNER5(v, 0x1.5555555554696p-4, -0x1.6c16c10eb978ep-9, \
    0x1.a01870b488518p-11, -0x1.37523d0a3d245p-11, 0x1.8dbfdafd23bd6p-11)

#else

// e^r = 1 + r P(r), within 2^-23.4
#define EXP_P(v) HORNER5(v, 0x1.fffff6p-1f, 0x1.fffdc4p-2f, 0x1.555a7ap-3f, 0x1.573ac2p-5f, \
    0x1.0fa362p-7f)

// 2^r = 1 + r P(r), within 2^-23.3
#define EXP2_P(v) HORNER5(v, 0x1.62e42ap-1f, 0x1.ebf9bcp-3f, 0x1.c6b6a4p-5f, 0x1.3cea72p-7f, \
    0x1.5bf7cep-10f)

// 10^r = 1 + r P(r), within 2^-28.1
#define EXP10_P(v) HORNER6(v, 0x1.26bb1cp1f, 0x1.535246p1f, 0x1.046f9ap1f, 0x1.2bddcep0f, \
    0x1.156bb4p-1f, 0x1.a2cf36p-3f)

// e^r - 1 = r + r^2 P(r), within 2^-26.1
#define EXPM1_P(v) HORNER5(v, 0x1.fffffep-2f, 0x1.5554bp-3f, 0x1.555716p-5f, 0x1.122796p-7f, \
    0x1.6b7352p-10f)

// sinh r = r + r z P(z), z = r^2, within 2^-26.2
#define SINH_P(v) HORNER2(v, 0x1.5554bp-3f, 0x1.122798p-7f)

// cosh r = 1 + z P(z), z = r^2, within 2^-33.2
#define COSH_P(v) HORNER3(v, 0x1.p-1f, 0x1.5554e4p-5f, 0x1.6d515p-10f)

// log(1 + f) = f + f^2 P(f), within 2^-25.0
#define LOG_P(v) HORNER8(v, -0x1.fffffap-2f, 0x1.5556f4p-2f, -0x1.0004bp-2f, 0x1.98d2b2p-3f, \
    -0x1.535a0cp-3f, 0x1.3182cep-3f, -0x1.251696p-3f, 0x1.65fc36p-4f)

// log((2 + s) / (2 - s)) = s + s z P(z), z = s^2, within 2^-30.2
#define POW_LOG_P(v) HORNER3(v, 0x1.55557ap-4f, 0x1.995edap-7f, 0x1.31dfeap-9f)

// sin r = r + r z P(z), z = r^2, within 2^-26.7
#define SIN_P(v) HORNER4(v, -0x1.555548p-3f, 0x1.110e3ep-7f, -0x1.9f551p-13f, 0x1.5c4436p-19f)

// tan r = r P(z) / Q(z), z = r^2, within 2^-25.4
#define TAN_P(v) HORNER1(v, -0x1.8875e6p-4f)
#define TAN_Q(v) HORNER2(v, -0x1.b772f8p-2f, 0x1.3e8e3ap-7f)

// asin s = s + s z P(z), z = s^2, within 2^-27.6
#define ASIN_P(v) HORNER5(v, 0x1.5555c8p-3f, 0x1.330206p-4f, 0x1.747b72p-5f, 0x1.8c415ap-6f, \
    0x1.5959aap-5f)

// atan t = t + t z P(z), z = t^2, within 2^-25.8
#define ATAN_P(v) HORNER8(v, -0x1.5554dcp-2f, 0x1.9978eep-3f, -0x1.230abp-3f, 0x1.b4dfdcp-4f, \
    -0x1.3553f6p-4f, 0x1.61f768p-5f, -0x1.0c243p-6f, 0x1.7ec274p-9f)

// erf a = 1 - e^(-a P(a)), within 2^-24.2
#define ERF_P(v) HORNER8(v, 0x1.20dd76p0f, 0x1.45f28ap-1f, 0x1.a523c8p-4f, -0x1.3cb2d6p-6f, \
    0x1.c63e6p-13f, 0x1.46255p-10f, -0x1.8cc64cp-12f, 0x1.5294a8p-15f)

// erfc a = e^(-a^2) P(a) / Q(a), within 2^-26.4
#define ERFC_P(v) HORNER4(v, 0x1.3cdaccp0f, 0x1.7628cp-1f, 0x1.d48e44p-3f, 0x1.0bcaccp-5f)
#define ERFC_Q(v) HORNER5(v, 0x1.2edc24p1f, 0x1.334794p1f, 0x1.52e55ap0f, 0x1.9f461p-2f, \
    0x1.daa4c2p-5f)

// 1 / gamma(1 + f) = 1 + f P(f), within 2^-26.7
#define GAMMA_P(v) HORNER8(v, 0x1.2788dp-1f, -0x1.4fcf42p-1f, -0x1.5817bcp-5f, 0x1.551336p-3f, \
    -0x1.598a82p-5f, -0x1.3bf95cp-7f, 0x1.d1d662p-8f, -0x1.1a7352p-10f)

// log gamma x = (x - 1/2) log x - x + log(2 pi) / 2 + P(1 / x^2) / x, within 2^-33.5
#define STIRLING_P(v) HORNER2(v, 0x1.55553cp-4f, -0x1.69bc42p-9f)

#endif
