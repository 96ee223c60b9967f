import './parts/mistakes.js';

if (document.getElementById('threshold')) await import('./parts/threshold.js');
