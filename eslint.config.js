import js from '@eslint/js';
import globals from 'globals';

const textStaysText = 'Build elements with h(), so that text stays text.';

export default [
  js.configs.recommended,
  {
    files: ['internal/ui/web/**/*.js'],
    languageOptions: { globals: globals.browser },
    rules: {
      'eqeqeq': 'error',
      'max-len': ['error', 120],
      'no-eval': 'error',
      'no-implied-eval': 'error',
      'no-shadow': 'error',
      'no-var': 'error',
      'prefer-const': 'error',
      'no-restricted-properties': ['error',
        ...['innerHTML', 'outerHTML', 'insertAdjacentHTML'].map((property) => ({ property, message: textStaysText }))],
    },
  },
];
