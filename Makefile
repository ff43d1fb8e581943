PREFIX ?= /usr/local

STRICT := -c release -Xswiftc -warnings-as-errors
ROSTRUM := .build/release/rostrum
SCORER := .build/release/Scorer
BOUNDS ?= /dev/null
SEED ?= 1
FUZZ_SECONDS ?= 3600
# What was seen in a clip is kept until the code that saw it changes.
SEEING := Heads C/CMedia C/CNetwork RostrumMedia RostrumObservations RostrumPerception
RECORDINGS = .build/recordings/$(shell cd Sources && find $(SEEING) -type f | sort | xargs cat | cksum | cut -d' ' -f1)
TOOLS := $(CURDIR)/.build/tools
SWIFT_CODE := Package.swift Sources Tests samples/Example/Package.swift samples/Example/Sources
# PyTorch is too large to fetch for a lint, so what comes from it has no type.
WITHOUT_TORCH := --ignore-missing-imports --allow-subclassing-any --allow-untyped-decorators --no-warn-return-any

# The Debian packages that building needs. Each package here and below has a line in .ci/homebrew-names.
LIBRARIES := pkg-config ca-certificates
LIBRARIES += libavformat-dev libavcodec-dev libavfilter-dev libswscale-dev libswresample-dev libavutil-dev
LIBRARIES += libzimg-dev libdnnl-dev libopenblas-openmp-dev libcurl4-openssl-dev
LIBRARIES += libheif-dev libjpeg-dev liblcms2-dev libpng-dev libtiff-dev libwebp-dev
LIBRARIES += libass-dev libfontconfig-dev libfreetype-dev fonts-noto-core
LIBRARIES += libtesseract-dev tesseract-ocr-eng

# The programs with which the tests make and check files, from Debian and from PyPI.
TEST_PROGRAMS := ffmpeg melt xvfb xauth chromium libxml2-utils nodejs python3-venv
TEST_PROGRAMS += imagemagick coreutils python3 groff-base zsh fish fonts-noto-cjk tesseract-ocr-rus
TEST_PROGRAMS += libheif-examples 'libheif-plugin-x265?' 'libheif-plugin-aomenc?'
PYTHON_TOOLS := ruff==0.16.9 mypy==2.3.0 numpy==2.4.6 pillow==12.3.0
PYTHON_TOOLS += opentimelineio==0.18.1 otio-fcp-adapter==1.0.0 jsonschema==4.25.1
# The makers' wheel, for the library in it.
ONNX_RUNTIME := onnxruntime==1.32.0

TEST_PATH := $(TOOLS)/bin
ifeq ($(shell uname),Darwin)
# The tests call GNU's tools, and the formula of FFmpeg that has every filter. Those that need Chromium or an X server
# are for Linux.
TEST_PATH := $(TEST_PATH):$(shell brew --prefix)/opt/coreutils/libexec/gnubin:$(shell brew --prefix)/opt/ffmpeg-full/bin
SKIPPED := --skip 'EditorPlaybackTests|Review.*Tests'
endif

# What `make test-debian-13` and `make test-newest-ffmpeg` install, and keep for the next time.
DEBIAN_ROOT ?= /var/cache/rostrum/debian-13
FFMPEG_PREFIX ?= .build/newest-ffmpeg
FFMPEG_TESTS ?= RostrumMediaTests|RostrumExportTests.(Video|FFmpeg|EditorReference|Timecode)|ShortsTests

.PHONY: build demo test lint docs install uninstall package bench quality fit
.PHONY: reference recordings libraries test-programs python-tools media
.PHONY: test-debian-13 test-newest-ffmpeg test-dependency fuzz

build: libraries
	swift build $(STRICT) --product rostrum

demo: build media
	$(ROSTRUM) reframe samples/media/cockatoo.mp4 --aspect 9:16 --overwrite \
		-o samples/out/cockatoo.9x16.mp4 -o samples/out/cockatoo.9x16.json
	$(ROSTRUM) slideshow samples/slides.txt --title "Four photos" --size 854x480 --duration 4 --overwrite \
		-o samples/out/slideshow.mp4

test: libraries test-programs python-tools media
	PATH="$(TEST_PATH):$$PATH" swift test $(STRICT) --disable-testable-imports $(SKIPPED)

test-debian-13:
	.ci/in-debian-13 "$(DEBIAN_ROOT)" make demo test

test-newest-ffmpeg: libraries test-programs python-tools media
	PATH="$(TEST_PATH):$$PATH" .ci/with-newest-ffmpeg "$(FFMPEG_PREFIX)" -Xcc -O2 --filter '$(FFMPEG_TESTS)'

test-dependency: libraries
	@.ci/need git
	.ci/as-dependency

fuzz: libraries
	swift build $(STRICT) --product Fuzzer
	.build/release/Fuzzer run .build/fuzz $(SEED) $(FUZZ_SECONDS) 1000000000 $(PARSERS)

lint: python-tools
	swift format lint --strict --recursive --parallel $(SWIFT_CODE)
	$(TOOLS)/bin/ruff check Sources Tests samples .ci/copy-docs
	$(TOOLS)/bin/mypy --strict samples/*.py .ci/copy-docs
	$(TOOLS)/bin/mypy --strict $(WITHOUT_TORCH) Sources/Training/training

docs: build
	$(ROSTRUM) manual markdown > docs/commands.md

reference: build
	@.ci/need python3
	.ci/make-reference .build/release .build/Rostrum.doccarchive

install: build
	.ci/install-files install $(ROSTRUM) "$(DESTDIR)$(PREFIX)"

uninstall:
	.ci/install-files remove $(ROSTRUM) "$(DESTDIR)$(PREFIX)"

package: libraries
	@.ci/need dpkg-dev python3
	.ci/make-deb

bench: build media
	@.ci/need ffmpeg python3
	python3 samples/bench.py $(ROSTRUM)

quality: recordings
	@$(SCORER) $(if $(EXPLAIN),explain $(RECORDINGS),score $(RECORDINGS) $(BOUNDS)) $(CORPUS)

fit: recordings
	@$(SCORER) fit $(RECORDINGS) Sources/RostrumCamera/Weights.swift $(CORPUS)

recordings: libraries
	$(if $(CORPUS),,$(error Give a folder of labelled clips, as in: make quality CORPUS=DIR))
	swift build $(STRICT) --product Recorder
	swift build $(STRICT) --product Scorer
	@$(SCORER) videos $(CORPUS) | tr '\n' '\0' | xargs -r -0 .build/release/Recorder $(RECORDINGS)

media:
	samples/get-media

libraries:
	@.ci/need $(LIBRARIES)

test-programs:
	@.ci/need $(TEST_PROGRAMS)

python-tools: $(TOOLS)/ready

$(TOOLS)/ready: Makefile
	@.ci/need python3-venv
	python3 -m venv $(TOOLS)
	$(TOOLS)/bin/pip install --quiet --disable-pip-version-check $(PYTHON_TOOLS)
	$(TOOLS)/bin/pip install --quiet --disable-pip-version-check --no-deps --upgrade --target $(TOOLS)/onnx $(ONNX_RUNTIME)
	touch $@

# Two runs of apt, or of SwiftPM, cannot share their folders.
.NOTPARALLEL:
