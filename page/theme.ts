import { useEffect, useState } from 'preact/hooks';

export type Theme = 'light' | 'dark';

const STORED = 'sentinel-theme';
const prefersDark = matchMedia('(prefers-color-scheme: dark)');

function systemTheme(): Theme {
  return prefersDark.matches ? 'dark' : 'light';
}

function applyTheme(): Theme {
  const chosen = localStorage.getItem(STORED);
  const theme = chosen === 'light' || chosen === 'dark' ? chosen : systemTheme();
  document.documentElement.dataset.theme = theme;
  return theme;
}

/** Follows the system until the other theme is chosen, and again once that is taken back. */
export function useTheme(): [Theme, (theme: Theme) => void] {
  const [theme, setTheme] = useState(applyTheme);
  useEffect(() => {
    const follow = () => setTheme(applyTheme());
    prefersDark.addEventListener('change', follow);
    return () => prefersDark.removeEventListener('change', follow);
  }, []);
  const choose = (chosen: Theme) => {
    if (chosen === systemTheme()) localStorage.removeItem(STORED);
    else localStorage.setItem(STORED, chosen);
    setTheme(applyTheme());
  };
  return [theme, choose];
}
