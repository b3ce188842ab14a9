site_name: Undula
site_dir: build/site

nav:
  - Overview: index.md
  - Getting started: [install.md, tutorial.md, limits.md, oceanwave3d.md]
  - Worked studies: [worked-harbour.md, worked-monopile.md, worked-dike.md, worked-flume.md]
  - Setting up:
      - case-file.md
      - bathymetry.md
      - waves.md
      - boundaries.md
      - coasts.md
      - mounds.md
      - loads.md
      - forcing.md
      - choosing.md
      - input-files.md
  - Running: [checkpoints.md, studies.md, mpi.md, python.md]
  - Using results: [postprocessing.md, answers.md, exports.md]
  - Reference: [keys.md, command-line.md, result-file.md, python-reference.md]
  - Method: [method.md, walls.md, shore.md, breaking.md, flow.md]
  - Evidence: [validation.md, performance.md]
  - For developers: [architecture.md]

validation:
  anchors: warn
  omitted_files: warn
  unrecognized_links: warn

# The site fetches nothing, so it also opens from a folder with no server and no network.
theme:
  name: material
  font: false
  features: [content.code.copy, navigation.footer, navigation.sections, search.highlight]
extra_css: [assets/manual.css]
extra:
  polyfills: [assets/iframe-worker.js]

hooks:
  - tools/manual/equations.py
  - tools/manual/reference.py

markdown_extensions:
  - attr_list
  - pymdownx.arithmatex: {generic: true}
  - pymdownx.highlight
  - pymdownx.superfences
  - toc: {permalink: true}

plugins:
  - offline
  - search:
      separator: '[\s\-,.:/()\[\]]+' # So that `ramp` finds `waves.ramp`.
  - mkdocstrings:
      handlers:
        python:
          paths: [postprocess/src]
          options:
            docstring_section_style: list
            docstring_options: {returns_multiple_items: false, returns_named_value: false}
            heading_level: 2
            members_order: source
            show_labels: false
            show_root_heading: true
            show_source: false
            merge_init_into_class: true
