const BUILD_OUTPUT = {
  target: [
    'debug/',
    'release/',
    'tmp/',
    'CACHEDIR.TAG',
    '.rust*.json',
    'classes/',
    'test-classes/',
    'generated-*sources/',
    'maven-status/',
    'surefire*/',
  ],
  build: ['classes/', 'reports/', 'test-results/', 'tmp/'],
};

/**
 * What running the gates leaves behind, as gitignore lines. A young project often ignores none of it, and it is
 * nobody's work. A file that git tracks still counts, wherever it is.
 */
export const BY_PRODUCTS = [
  '__pycache__/',
  '*.pyc',
  '*.egg-info/',
  '.pytest_cache/',
  '.mypy_cache/',
  '.ruff_cache/',
  '.hypothesis/',
  '.coverage',
  '.tox/',
  '.venv/',
  'node_modules',
  '.nyc_output/',
  '*.tsbuildinfo',
  '.gradle/',
  '.DS_Store',
  '.sentinel-*.tmp',
  ...Object.entries(BUILD_OUTPUT).flatMap(([folder, names]) => names.map((name) => `**/${folder}/${name}`)),
];
